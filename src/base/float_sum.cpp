#include <quern/detail/float_sum.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace quern::detail {
namespace {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

constexpr int kFractionBits = 52;
constexpr int kLowestExponent = -1074;  // of a double's last bit
constexpr uint8_t kInfinity = 1;
constexpr uint8_t kMinusInfinity = 2;

Int128 number_in(FloatSum::Bin bin) { return Int128{bin.high} << 64 | bin.low; }

FloatSum::Bin bin_of(Int128 number) {
  return {static_cast<uint64_t>(number), static_cast<int64_t>(number >> 64)};
}

// Doubles whose exact sum is that of the bins, the largest first.
std::array<double, 4> expansion_of(FloatSum sum) {
  std::array<double, 4> parts{};
  for (double& part : parts) {
    part = sum.value();
    sum += FloatSum::of(-part);
  }
  return parts;
}

}  // namespace

FloatSum FloatSum::of(double term) {
  if (std::isnan(term)) return {.not_finite = kInfinity | kMinusInfinity};
  if (std::isinf(term)) return {.not_finite = term > 0 ? kInfinity : kMinusInfinity};
  const auto bits = std::bit_cast<uint64_t>(std::fabs(term));
  // Subnormal numbers have the exponent of the smallest normal one, but not its leading bit.
  const uint64_t place = std::max<uint64_t>(bits >> kFractionBits, 1) - 1;
  const Uint128 shifted = Uint128{bits - (place << kFractionBits)} << place % 64;
  const Int128 sign = term < 0 ? -1 : 1;
  return {.bins = {bin_of(sign * static_cast<uint64_t>(shifted >> 64)),
                   bin_of(sign * static_cast<uint64_t>(shifted))},
          .highest_bin = static_cast<uint8_t>(place / 64 + 1)};
}

FloatSum FloatSum::of_product(double a, double b) {
  const double rounded = a * b;
  FloatSum product = of(rounded);
  return std::isfinite(rounded) ? product += of(std::fma(a, b, -rounded)) : product;
}

FloatSum& FloatSum::operator+=(const FloatSum& other) {
  FloatSum lower = other;
  if (lower.highest_bin > highest_bin) std::swap(*this, lower);
  for (size_t from = 0, to = highest_bin - lower.highest_bin; to < bins.size(); ++from, ++to) {
    bins[to] = bin_of(number_in(bins[to]) + number_in(lower.bins[from]));
  }
  not_finite |= lower.not_finite;
  return *this;
}

double FloatSum::value() const {
  if (not_finite == (kInfinity | kMinusInfinity)) return NAN;
  if (not_finite != 0) return not_finite == kInfinity ? HUGE_VAL : -HUGE_VAL;

  // With the carries, the sum is high * 2^128 + low, and low is not negative.
  const Int128 middle = number_in(bins[1]) + bins[2].high;
  Int128 high = number_in(bins[0]) + (middle >> 64);
  Uint128 low = static_cast<Uint128>(middle) << 64 | bins[2].low;
  int exponent = 64 * highest_bin + kLowestExponent;
  // Once `high` has more bits than a double, all of `low` counts only as its last one.
  for (; low != 0 && high == static_cast<int64_t>(high); exponent -= 32, low <<= 32) {
    high = high << 32 | static_cast<Int128>(low >> 96);
  }
  return std::ldexp(static_cast<double>(high | (low != 0 ? 1 : 0)), exponent);
}

// The two sides of count * squares - sum^2 are nearly equal if the numbers are far from 0, so
// neither is rounded before the subtraction.
double sample_variance(const FloatSum& sum, const FloatSum& sum_of_squares, uint64_t count) {
  if (count < 2) return NAN;
  const auto n = static_cast<double>(count);
  FloatSum spread;
  for (const double part : expansion_of(sum_of_squares)) spread += FloatSum::of_product(n, part);
  const auto parts = expansion_of(sum);
  for (const double a : parts) {
    for (const double b : parts) spread += FloatSum::of_product(-a, b);
  }
  return std::max(spread.value(), 0.0) / n / (n - 1);
}

}  // namespace quern::detail
