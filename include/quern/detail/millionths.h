#pragma once

#include <quern/decimal.h>

// Most Decimals have up to six places and twelve digits before them, and so fit in a word.

namespace quern::detail {

inline constexpr int64_t kUnitsInMillionth = 1'000'000'000'000;

inline Decimal from_millionths(int64_t millionths) {
  return Decimal::from_units(Decimal::Units{millionths} * kUnitsInMillionth);
}

// Right only if from_millionths gives the number back.
[[gnu::always_inline]] inline int64_t guess_millionths(Decimal number) {
  // An exact quotient is a product with the divisor's inverse modulo 2^64. Only an odd number has
  // one, so the twelve factors of 2 are shifted out first.
  constexpr uint64_t kOddPart = kUnitsInMillionth >> 12;
  constexpr uint64_t kInverse = 0x3662e0e1cf503eb1;
  static_assert(kOddPart * kInverse == 1);
  return static_cast<int64_t>(static_cast<uint64_t>(number.units() >> 12) * kInverse);
}

}  // namespace quern::detail
