#pragma once

#include <quern/counter.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace quern {

// What happens to a bad record. Thread-safe.
class BadRecords {
 public:
  explicit BadRecords(bool skip);

  // Where the line about each skipped record goes, if not to standard error.
  void list_with(std::function<void(std::string_view line)> list) { list_ = std::move(list); }

  // Throws an Error, or lists the record and counts it.
  void report(std::string_view location, std::string_view reason) const;

  const Counter& skipped() const { return skipped_; }

 private:
  bool skip_;
  std::function<void(std::string_view)> list_;
  Counter skipped_;
};

}  // namespace quern
