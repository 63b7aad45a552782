#pragma once

#include <quern/types.h>

#include <compare>
#include <concepts>
#include <optional>
#include <string>

namespace quern {

namespace detail {
[[noreturn]] void fail_decimal_range();
}

// A number with 18 decimal places, from about -1.7e20 to 1.7e20. Sums of these are exact, and so
// do not depend on the order in which they are made, as sums of doubles do.
class Decimal {
 public:
  __extension__ using Units = __int128;
  static constexpr uint64_t kUnitsInOne = 1'000'000'000'000'000'000;

  Decimal() = default;
  template <std::integral Integer>
    requires(sizeof(Integer) <= sizeof(uint64_t))
  Decimal(Integer whole) : Decimal(from_units(Units{whole} * kUnitsInOne)) {}
  Decimal(std::floating_point auto) = delete ("0.1 is not exact: use Decimal::parse");
  static Decimal from_units(Units units) {
    Decimal number;
    number.units_ = units;
    return number;
  }

  // Reads forms such as 4, -0.5, +.5 and 1e3, and rounds any further places. Nothing if the text is
  // something else, or out of range.
  static std::optional<Decimal> parse(Str text, char point = '.');

  Units units() const { return units_; }

  // The double that is nearest to the exact quotient. `divisor` is not 0.
  double divided_by(uint64_t divisor) const;
  double to_double() const { return divided_by(1); }

  // Every digit, with a point and no exponent: 4.0, -0.25.
  std::string to_string() const;
  // The same, in up to kLongestText bytes at `out`. Returns their end.
  static constexpr size_t kLongestText = 41;
  char* put(char* out) const;

  // To so many places. Halves go away from zero, here and in * and /.
  Decimal rounded(unsigned places) const;

  // These throw if the result is out of range, or the divisor is 0.
  friend Decimal operator+(Decimal a, Decimal b) {
    Units sum = 0;
    if (__builtin_add_overflow(a.units(), b.units(), &sum)) detail::fail_decimal_range();
    return from_units(sum);
  }
  friend Decimal operator-(Decimal a, Decimal b) {
    Units difference = 0;
    if (__builtin_sub_overflow(a.units(), b.units(), &difference)) detail::fail_decimal_range();
    return from_units(difference);
  }
  friend Decimal operator*(Decimal a, Decimal b);
  friend Decimal operator/(Decimal a, Decimal b);
  Decimal operator-() const { return Decimal() - *this; }
  Decimal& operator+=(Decimal other) { return *this = *this + other; }
  Decimal& operator-=(Decimal other) { return *this = *this - other; }
  Decimal& operator*=(Decimal other) { return *this = *this * other; }
  Decimal& operator/=(Decimal other) { return *this = *this / other; }

  auto operator<=>(const Decimal&) const = default;

 private:
  // A table aligns its states to eight bytes only.
  [[gnu::packed, gnu::aligned(8)]] Units units_ = 0;
};

}  // namespace quern
