#pragma once

#include <quern/types.h>

#include <array>
#include <bit>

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

    __extension__ using Number = __int128;
    Number number() const { return Number{high} << 64 | low; }
    // By mask, here and below: which bin a term falls in depends on the data.
    Bin where(bool is_kept) const { return {low & -uint64_t{is_kept}, high & -int64_t{is_kept}}; }
    Bin operator|(Bin other) const { return {low | other.low, high | other.high}; }
    Bin operator+(Bin other) const {
      const auto sum = number() + other.number();
      return {static_cast<uint64_t>(sum), static_cast<int64_t>(sum >> 64)};
    }
  };

  static constexpr uint8_t kInfinity = 1;
  static constexpr uint8_t kMinusInfinity = 2;

  std::array<Bin, 3> bins{};  // the highest first
  uint8_t highest_bin = 0;
  uint8_t not_finite = 0;  // a bit each for having met infinity, and minus infinity

  [[gnu::always_inline]] static FloatSum of(double term) {
    constexpr int kFractionBits = 52;
    if (!__builtin_isfinite(term)) [[unlikely]] {
      return {.not_finite = static_cast<uint8_t>((term < 0 ? 0 : kInfinity) |
                                                 (term > 0 ? 0 : kMinusInfinity))};
    }
    const auto bits = std::bit_cast<uint64_t>(__builtin_fabs(term));
    const uint64_t exponent = bits >> kFractionBits;
    // Subnormal numbers have the exponent of the smallest normal one, but not its leading bit.
    const uint64_t place = exponent - uint64_t{exponent > 0};
    const uint64_t digits = bits - (place << kFractionBits);
    const int64_t sign = std::bit_cast<int64_t>(term) >> 63;
    const auto signed_bin = [sign](uint64_t part) {
      return Bin{(part ^ sign) - sign, sign & -int64_t{part != 0}};
    };
    return {
        .bins = {signed_bin(digits >> 1 >> (63 - place % 64)), signed_bin(digits << place % 64)},
        .highest_bin = static_cast<uint8_t>(place / 64 + 1)};
  }
  // Without rounding the product first.
  static FloatSum of_product(double a, double b);

  [[gnu::always_inline]] FloatSum& operator+=(const FloatSum& other) {
    if (other.highest_bin > highest_bin) [[unlikely]] {
      bins = bins_under(other.highest_bin);
      highest_bin = other.highest_bin;
    }
    const auto [first, second, third] = other.bins_under(highest_bin);
    bins = {bins[0] + first, bins[1] + second, bins[2] + third};
    not_finite |= other.not_finite;
    return *this;
  }

  // The three bins from `top` down, which is no lower than `highest_bin`.
  [[gnu::always_inline]] std::array<Bin, 3> bins_under(uint8_t top) const {
    const int gap = top - highest_bin;
    return {bins[0].where(gap == 0), bins[1].where(gap == 0) | bins[0].where(gap == 1),
            bins[2].where(gap == 0) | bins[1].where(gap == 1) | bins[0].where(gap == 2)};
  }

  // Rounded to the nearest double.
  double value() const;
};

// With count - 1 as the divisor; NaN for a single number.
double sample_variance(const FloatSum& sum, const FloatSum& sum_of_squares, uint64_t count);

}  // namespace quern::detail
