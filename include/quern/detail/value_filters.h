#pragma once

#include <quern/detail/feed.h>
#include <quern/detail/rows.h>

// Cursors that leave out some of a group's values. A record that loses all stays, and so its key.

namespace quern::detail {

// Keeps the values for which `keeps(value, encoded)` is true. The values of each record come
// between `keeps.begin(key)` and `keeps.end()`.
template <typename V, typename Test>
class FilteredValues : public Cursor {
 public:
  FilteredValues(std::unique_ptr<Cursor> records, Test keeps)
      : records_(std::move(records)), keeps_(std::move(keeps)) {}

  Batch next() override {
    const Batch batch = records_->next();
    size_t size = PaddedStr::kPadding;
    for (const Record& record : batch) size += record.bytes().size();
    if (bytes_.size() < size) bytes_.resize(size);
    free_ = bytes_.data();
    for (size_t i = 0; i < batch.size(); ++i) kept_[i] = filtered(batch[i]);
    return {kept_.data(), batch.size()};
  }

 private:
  // A record is copied only from its first loss on.
  Record filtered(const Record& record) {
    char* out = nullptr;
    keeps_.begin(record.key());
    for (Reader values = reader_of(record.value()); values.in != values.end;) {
      const char* const begin = values.in;
      const V value = take_value<V>(values);
      const PaddedStr bytes(begin, values.in - begin);
      if (keeps_(value, bytes)) {
        if (out != nullptr) out = put_bytes(out, bytes);
      } else if (out == nullptr) {
        out = put_bytes(free_, Str(record.data, begin));
      }
    }
    keeps_.end();
    if (out == nullptr) return record;
    const char* const data = std::exchange(free_, out);
    return {data, record.key_size, static_cast<uint32_t>(out - data - record.key_size)};
  }

  std::unique_ptr<Cursor> records_;
  Test keeps_;
  std::string bytes_;
  char* free_ = nullptr;
  std::array<Record, kBatchSize> kept_;
};

template <typename V, typename Test>
ValueFilter value_filter(Test keeps, bool drops_repeats) {
  return {.drops_repeats = drops_repeats,
          .apply = [keeps = std::move(keeps)](std::unique_ptr<Cursor> records,
                                              Workspace& /*workspace*/) {
            return std::make_unique<FilteredValues<V, Test>>(std::move(records), keeps);
          }};
}

// Compares encoded values, so it needs no operator of their type.
template <typename V>
class DiffersFromLast {
 public:
  void begin(PaddedStr key) {
    last_ = saved_.view();
    if (equal(key, key_.view())) return;
    key_.assign(key);
    last_ = {key.data(), 0};  // no value is encoded as nothing
  }
  bool operator()(const auto& /*value*/, PaddedStr bytes) {
    return !equal(bytes, std::exchange(last_, bytes));
  }
  void end() {
    if (last_.data() != saved_.view().data()) saved_.assign(last_);
  }

 private:
  PaddedString key_;
  PaddedString saved_;  // the last value, for when the key goes on in another record
  PaddedStr last_{nullptr, 0};
};

// What long lists are made of is quicker to compare as it is.
template <Bulk V>
class DiffersFromLast<V> {
 public:
  void begin(PaddedStr key) {
    if (equal(key, key_.view())) return;
    key_.assign(key);
    last_.reset();
  }
  bool operator()(const V& value, PaddedStr /*bytes*/) {
    return std::exchange(last_, value) != value;
  }
  static void end() {}

 private:
  PaddedString key_;
  std::optional<V> last_;
};

template <typename K, typename Function>
struct Satisfies {
  Function function;
  PaddedStr key{nullptr, 0};

  void begin(PaddedStr next) { key = next; }
  bool operator()(const auto& value, PaddedStr /*bytes*/) {
    try {
      return function(value);
    } catch (...) {
      rethrow_from_key(write_key<K>, key);
    }
  }
  static void end() {}
};

}  // namespace quern::detail
