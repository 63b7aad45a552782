#pragma once

#include <quern/counter.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace quern {

// What happens to a bad record. Thread-safe.
class BadRecords {
 public:
  using List = std::function<void(std::string_view line)>;

  // `list` gets a line about each skipped record. It may be null.
  explicit BadRecords(bool skip, List list = nullptr) : skip_(skip), list_(std::move(list)) {}

  void list_with(List list) { list_ = std::move(list); }

  // Throws an Error, or lists the record and counts it.
  void report(std::string_view location, std::string_view reason) const;

  const Counter& skipped() const { return skipped_; }

 private:
  bool skip_;
  List list_;
  Counter skipped_;
};

}  // namespace quern
