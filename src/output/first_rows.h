#pragma once

#include <quern/detail/rows.h>

#include <map>
#include <mutex>

#include "base/fractions.h"
#include "storage/file_list.h"

namespace quern {

// Enough for a chart of the letters of most alphabets.
inline constexpr size_t kSampledRows = 36;
inline constexpr size_t kLongestSampledCell = 200;  // in characters

using SampledRow = std::vector<std::string>;

// Keeps the first rows that are written to it as plain text, each cut short.
class RowSampler final : public detail::RowWriter {
 public:
  // All is passed on to `next`, if there is one.
  RowSampler(const FileList& documents, RowWriter* next) : documents_(documents), next_(next) {}

  // Those since the last call.
  std::vector<SampledRow> take() { return std::exchange(rows_, {}); }

  void text(Str value) override;
  void raw(Str value) override;
  void negative(uint64_t magnitude) override;
  void fraction(float value) override { add_fraction(value); }
  void fraction(double value) override { add_fraction(value); }
  void fraction(Decimal value) override { add_fraction(value); }
  void missing() override;
  void scalars(std::span<const uint64_t> values) override { add_scalars(values); }
  void scalars(std::span<const Document> values) override { add_scalars(values); }
  void scalars(std::span<const Place> values) override { add_scalars(values); }
  void begin_list() override;
  void end_list() override;
  void end_row() override;

 private:
  void add_fraction(auto value) {
    if (next_ != nullptr) next_->fraction(value);
    std::array<char, kLongestFraction> digits;
    if (has_room()) add({digits.data(), put_fraction(digits.data(), value)});
  }
  template <typename T>
  void add_scalars(std::span<const T> values) {
    if (next_ != nullptr) next_->scalars(values);
    for (size_t i = 0; i < values.size() && has_room(); ++i) add(text_of(values[i]));
  }
  static std::string text_of(uint64_t value) { return std::to_string(value); }
  std::string text_of(Document value) const;
  std::string text_of(Place value) const;

  bool has_room() const;
  void add(Str value);

  const FileList& documents_;
  RowWriter* next_;
  std::vector<SampledRow> rows_;
  SampledRow row_;
  size_t depth_ = 0;  // of lists
  bool list_is_empty_ = false;
};

// The cells of an encoded key, with commas between. A document that is not listed shows its number.
std::string key_text(const FileList& documents, detail::KeyWriter write_key, Str key);

// The first rows of a result whose partitions are finished in any order. Thread-safe.
class FirstRows {
 public:
  void add(size_t partition, std::vector<SampledRow> rows);
  // Once all have been added.
  std::vector<SampledRow> rows() const;

 private:
  std::mutex mutex_;
  std::map<size_t, std::vector<SampledRow>> partitions_;
};

}  // namespace quern
