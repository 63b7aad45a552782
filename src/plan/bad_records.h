#pragma once

#include <quern/counter.h>

#include <cstdint>
#include <string_view>

#include "io/input_files.h"

namespace quern {

// What happens to a bad record. Thread-safe.
class BadRecords {
 public:
  BadRecords(bool skip, Counter skipped) : skip_(skip), skipped_(std::move(skipped)) {}

  // Throws an Error, or lists the record on standard error and counts it.
  void report(const InputFile& input, uint64_t line, std::string_view reason) const;

 private:
  bool skip_;
  Counter skipped_;
};

}  // namespace quern
