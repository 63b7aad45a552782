#pragma once

#include <quern/types.h>

#include <array>

namespace quern::detail {

// A sum of doubles that has the same bits however its terms are grouped and ordered.
//
// The range of a double is cut at fixed places into bins of 64 bits. A term adds its bits to the
// two bins that they fall in, as integers, with no carry from bin to bin. Only the three highest
// bins are kept, so which bits are dropped depends on the largest term alone, and they lie at least
// 64 places below its last one.
struct FloatSum {
  // A signed number of 128 bits.
  struct Bin {
    uint64_t low = 0;
    int64_t high = 0;
  };

  std::array<Bin, 3> bins{};  // the highest first
  uint8_t highest_bin = 0;
  uint8_t not_finite = 0;  // a bit each for having met infinity, and minus infinity

  static FloatSum of(double term);
  // Without rounding the product first.
  static FloatSum of_product(double a, double b);

  FloatSum& operator+=(const FloatSum& other);

  // Rounded to the nearest double.
  double value() const;
};

// With count - 1 as the divisor; NaN for a single number.
double sample_variance(const FloatSum& sum, const FloatSum& sum_of_squares, uint64_t count);

}  // namespace quern::detail
