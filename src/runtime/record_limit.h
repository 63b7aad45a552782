#pragma once

#include <quern/error.h>

#include <cstddef>
#include <string>

// A line, a word, a page or a row of a database is held whole, in a few copies, by each worker. So
// its size has a limit that depends on the memory budget.

namespace quern {

inline constexpr size_t kHighestRecordLimit = size_t{1} << 29;

// That of the current run.
size_t longest_record();
void limit_records(size_t bytes);

// It is never a bad record to be skipped, as the result would then depend on the budget.
class RecordTooLong : public Error {
 public:
  // `noun` is "line", for one.
  RecordTooLong(const std::string& location, const char* noun);

  RecordTooLong at(const std::string& location) const { return {location, noun_}; }

 private:
  const char* noun_;
};

}  // namespace quern
