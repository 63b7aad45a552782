#pragma once

#include <memory>
#include <optional>

#include "formats/plain_rows.h"

namespace quern {

// All that a delimited file's earlier lines mean for its later ones.
struct DelimitedState {
  enum class Phase : uint8_t { searching, header, rows, failed };

  Phase phase = Phase::searching;
  LayoutSearch search;
  RowLayout layout;
  std::string label;       // of the current block
  std::string unfinished;  // a record whose quotes are still open

  auto fields() { return std::tie(phase, search, layout, label, unfinished); }
};

// A record belongs to the chunk in which it ends.
class DelimitedReader final : public detail::RowScanner {
 public:
  static constexpr size_t kLongestSpanningRecord = size_t{1} << 20;
  static constexpr size_t kMostHeaderLines = 20;

  explicit DelimitedReader(std::shared_ptr<const RowSpec> spec) : spec_(std::move(spec)) {}

  void start(Text text, Str carried) override;
  std::span<const Str> next() override;
  void reject(Str place, Str reason) const override;
  std::optional<Decimal> read_number(const Str* row, size_t column) const override;

  // Moves the state past some lines, and reports nothing.
  void skim(Str lines, DelimitedState& state);

 private:
  using Phase = DelimitedState::Phase;

  std::span<const Str> read_some();
  void search();
  // Returns whether `fields_` holds a finished record.
  bool read_record();
  bool accept_row();
  void finish();

  std::shared_ptr<const RowSpec> spec_;
  DelimitedState state_;
  std::optional<Text> text_;  // none while skimming
  Str rest_;
  PlainRows plain_;
  detail::PaddedString label_;

  // The record that was last read the slow way.
  const char* place_ = nullptr;
  uint64_t lines_before_place_ = 0;
  Str line_;
  bool spans_lines_ = false;
  std::vector<std::string> fields_;
  std::string padded_;
  std::vector<Str> row_;
};

}  // namespace quern
