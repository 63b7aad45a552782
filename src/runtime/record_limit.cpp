#include "runtime/record_limit.h"

#include <algorithm>
#include <format>

#include "base/units.h"
#include "runtime/runtime.h"

namespace quern {

size_t longest_record() {
  return Runtime::current().longest_record.load(std::memory_order_relaxed);
}

void limit_records(size_t bytes) {
  constexpr size_t kLowestRecordLimit = 2 * kMiB;
  Runtime::current().longest_record = std::clamp(bytes, kLowestRecordLimit, kHighestRecordLimit);
}

RecordTooLong::RecordTooLong(const std::string& location, const char* noun)
    : Error(std::format(
          "{}: a {} is longer than {}, {}", location, noun, format_size(longest_record()),
          longest_record() == kHighestRecordLimit ? "which is the limit; cut it into shorter ones"
                                                  : "which is all that fits; raise --memory to 12 "
                                                    "times its size for each thread (-j)")),
      noun_(noun) {}

}  // namespace quern
