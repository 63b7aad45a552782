#include <quern/detail/float_sum.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace quern::detail {
namespace {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

constexpr int kLowestExponent = -1074;  // of a double's last bit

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

FloatSum FloatSum::of_product(double a, double b) {
  const double rounded = a * b;
  FloatSum product = of(rounded);
  return std::isfinite(rounded) ? product += of(std::fma(a, b, -rounded)) : product;
}

double FloatSum::value() const {
  if (not_finite == (kInfinity | kMinusInfinity)) return NAN;
  if (not_finite != 0) return not_finite == kInfinity ? HUGE_VAL : -HUGE_VAL;

  // With the carries, the sum is high * 2^128 + low, and low is not negative.
  const Int128 middle = bins[1].number() + bins[2].high;
  Int128 high = bins[0].number() + (middle >> 64);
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
