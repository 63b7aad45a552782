#pragma once

#include <quern/detail/codec.h>

#include <iterator>

namespace quern {

namespace detail {

[[noreturn]] void fail_second_walk();
[[noreturn]] void fail_no_value();

// Reads sorted records key by key.
class GroupReader {
 public:
  explicit GroupReader(Cursor& cursor) : cursor_(&cursor) {}

  // The record that has not been read yet, or null at the end.
  const Record* peek() {
    if (rest_.empty()) rest_ = cursor_->next();
    return rest_.empty() ? nullptr : rest_.data();
  }

  // `key` must outlive the group.
  void begin_group(PaddedStr key) {
    key_ = key;
    is_walked_ = false;
  }

  void begin_walk() {
    if (is_walked_) fail_second_walk();
    is_walked_ = has_value();
  }

  // Whether `values` holds another value of the key.
  bool has_value() {
    while (values.in == values.end) {  // a filter may have left a record empty
      if (!next_record()) return false;
    }
    return true;
  }

  void end_group() {
    while (next_record()) continue;
    values = {};
  }

  Reader values{};

 private:
  bool next_record() {
    const Record* record = peek();
    if (record == nullptr || !equal(record->key(), key_)) return false;
    values = reader_of(record->value());
    rest_ = rest_.subspan(1);
    return true;
  }

  Cursor* cursor_;
  Batch rest_;
  PaddedStr key_{nullptr, 0};
  bool is_walked_ = false;
};

// Copies the least key of any reader into `key`, and begins that group in all. False at the end.
bool begin_next_group(std::span<GroupReader> readers, PaddedString& key);

}  // namespace detail

// The values of one key, in input order. They are streamed, so there may be more than fit in
// memory: the range can be walked once, and a Str in it is valid until the next value.
// A second `begin()`, or reading a value that is not there, ends the job.
template <typename V>
class Values {
 public:
  class Iterator {
   public:
    using value_type = V;
    using difference_type = std::ptrdiff_t;

    explicit Iterator(detail::GroupReader& reader) : reader_(&reader) { ++*this; }
    const V& operator*() const& {
      if (done_) detail::fail_no_value();
      return value_;
    }
    // By value, since `*values.begin()` outlives its iterator.
    V operator*() && { return **this; }
    const V* operator->() const { return &**this; }
    Iterator& operator++() {
      done_ = !reader_->has_value();
      if (!done_) value_ = detail::take_value<V>(reader_->values);
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return done_; }

   private:
    detail::GroupReader* reader_;
    V value_{};
    bool done_ = false;
  };

  explicit Values(detail::GroupReader& reader) : reader_(&reader) {}

  Iterator begin() const {
    reader_->begin_walk();
    return Iterator(*reader_);
  }
  static std::default_sentinel_t end() { return {}; }

  // Whether no value is left to read.
  bool empty() const { return !reader_->has_value(); }

 private:
  detail::GroupReader* reader_;
};

}  // namespace quern
