// The parts of the operations that need no template.

#include <quern/pairs.h>

#include <cmath>
#include <format>
#include <stdexcept>

#include "base/fail.h"
#include "base/hash.h"
#include "base/units.h"
#include "runtime/record_limit.h"

namespace quern::detail {

void require_share(double share, Str method) {
  if (share >= 0 && share <= 1) return;
  fail<UsageError>("{}() takes a share from 0 to 1, not {}", method, share);
}

void require_room_for_join(size_t bytes) {
  if (bytes <= longest_record()) return;
  throw std::length_error(
      std::format("both sides of a join have many values, one over {}; combine a side first, or "
                  "raise --memory",
                  format_size(longest_record())));
}

void fail_no_distance() {
  fail(
      "iterate() has a tolerance, but its values are no numbers; give it a distance of two values");
}

void fail_total_of_nothing() {
  fail("total() has no pairs to work on, and that aggregate has no result for none");
}

bool is_sampled(Str pair, double share, uint64_t seed) {
  constexpr int kBits = std::numeric_limits<double>::digits;
  const uint64_t hash = XXH3_64bits_withSeed(pair.data(), pair.size(), seed);
  return std::ldexp(static_cast<double>(hash >> (64 - kBits)), -kBits) < share;
}

}  // namespace quern::detail
