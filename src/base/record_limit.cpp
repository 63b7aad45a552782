#include "base/record_limit.h"

#include <algorithm>
#include <atomic>
#include <format>

#include "base/units.h"

namespace quern {
namespace {

constexpr size_t kLowestRecordLimit = 2 * kMiB;
constexpr size_t kHighestRecordLimit = kGiB / 2;

std::atomic<size_t> record_limit{kHighestRecordLimit};

}  // namespace

size_t longest_record() { return record_limit.load(std::memory_order_relaxed); }

void limit_records(size_t bytes) {
  record_limit = std::clamp(bytes, kLowestRecordLimit, kHighestRecordLimit);
}

RecordTooLong::RecordTooLong(const std::string& location, const char* noun)
    : Error(std::format(
          "{}: a {} is longer than {}, {}", location, noun, format_size(longest_record()),
          longest_record() == kHighestRecordLimit ? "which is the limit; cut it into shorter ones"
                                                  : "which is all that fits; raise --memory to 12 "
                                                    "times its size for each thread (-j)")),
      noun_(noun) {}

}  // namespace quern
