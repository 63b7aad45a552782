#include <quern/decimal.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace quern {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr int64_t kPlaces = 18;
constexpr Wide kLargest = ~Wide{0} >> 1;

constexpr auto kPowersOfTen = [] {
  std::array<int64_t, kPlaces + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

bool take_sign(Str& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

Str take_digits(Str& text) {
  const auto* const end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
  const Str digits(text.begin(), end);
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<int64_t> read_exponent(Str text) {
  if (text.empty()) return 0;
  if (text[0] != 'e' && text[0] != 'E') return std::nullopt;
  text.remove_prefix(1);
  const bool negative = take_sign(text);
  const Str digits = take_digits(text);
  if (digits.empty() || !text.empty()) return std::nullopt;
  int64_t exponent = 0;
  for (const char digit : digits)
    exponent = std::min<int64_t>(10 * exponent + digit - '0', 1 << 30);
  return negative ? -exponent : exponent;
}

Wide magnitude_of(Decimal number) {
  return number < 0 ? -static_cast<Wide>(number.units()) : number.units();
}

// a * b + c
Wide checked_product(Wide a, Wide b, Wide c) {
  Wide result = 0;
  if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result) ||
      result > kLargest) {
    detail::fail_decimal_range();
  }
  return result;
}

Decimal with_sign(Wide magnitude, bool negative) {
  return Decimal::from_units(static_cast<Decimal::Units>(negative ? -magnitude : magnitude));
}

}  // namespace

void detail::fail_decimal_range() {
  throw std::overflow_error("a Decimal would pass 1.7e20; use to_double() for such numbers");
}

std::optional<Decimal> Decimal::parse(Str text, char point) {
  const bool negative = take_sign(text);
  const Str whole = take_digits(text);
  if (text.starts_with(point)) text.remove_prefix(1);
  const Str fraction = take_digits(text);
  const std::optional<int64_t> exponent = read_exponent(text);
  if (!exponent || whole.size() + fraction.size() == 0) return std::nullopt;

  if (*exponent == 0 && whole.size() + fraction.size() <= kPlaces) {  // nothing can overflow
    int64_t digits = 0;
    for (const char digit : whole) digits = 10 * digits + (digit - '0');
    for (const char digit : fraction) digits = 10 * digits + (digit - '0');
    return from_units(Units{negative ? -digits : digits} * kPowersOfTen[kPlaces - fraction.size()]);
  }

  int64_t wanted = std::ssize(whole) + *exponent + kPlaces;  // digits, down to the last place
  Wide units = 0;
  for (const Str digits : {whole, fraction}) {
    for (const char digit : digits) {
      if (wanted > 0 && units > kLargest / 10) return std::nullopt;
      if (wanted > 0) units = 10 * units + (digit - '0');
      if (wanted-- == 0 && digit >= '5') ++units;
    }
  }
  for (; wanted > 0 && units > 0; --wanted, units *= 10) {
    if (units > kLargest / 10) return std::nullopt;
  }
  if (units > kLargest) return std::nullopt;
  return from_units(static_cast<Units>(negative ? -units : units));
}

Decimal operator*(Decimal a, Decimal b) {
  constexpr Wide kOne = Decimal::kUnitsInOne;
  const Wide x = magnitude_of(a);
  const Wide y = magnitude_of(b);
  const Wide fractions = (x % kOne * (y % kOne) + kOne / 2) / kOne;
  return with_sign(checked_product(x / kOne, y, checked_product(x % kOne, y / kOne, fractions)),
                   (a < 0) != (b < 0));
}

// Long division, a decimal place at a time.
Decimal operator/(Decimal a, Decimal b) {
  const Wide divisor = magnitude_of(b);
  if (divisor == 0) throw std::domain_error("a Decimal was divided by 0");
  Wide quotient = magnitude_of(a) / divisor;
  Wide remainder = magnitude_of(a) % divisor;
  for (int place = 0; place < kPlaces; ++place) {
    // Ten times the remainder may not fit, so it is added up, and reduced on the way.
    const Wide step = std::exchange(remainder, 0);
    Wide digit = 0;
    for (int i = 0; i < 10; ++i) {
      remainder += step;
      if (remainder < divisor) continue;
      remainder -= divisor;
      ++digit;
    }
    quotient = checked_product(quotient, 10, digit);
  }
  return with_sign(checked_product(quotient, 1, 2 * remainder >= divisor ? 1 : 0),
                   (a < 0) != (b < 0));
}

Decimal Decimal::rounded(unsigned places) const {
  Wide unit = 1;
  for (int64_t dropped = places; dropped < kPlaces; ++dropped) unit *= 10;
  return with_sign(checked_product((magnitude_of(*this) + unit / 2) / unit, unit, 0), *this < 0);
}

char* Decimal::put(char* out) const {
  const Wide magnitude = magnitude_of(*this);
  const Wide whole = magnitude / kUnitsInOne;
  if (units_ < 0) *out++ = '-';
  // The whole part may pass 64 bits by its last digit.
  if (whole >= 10)
    out = std::to_chars(out, out + kPlaces + 2, static_cast<uint64_t>(whole / 10)).ptr;
  *out++ = static_cast<char>('0' + static_cast<int>(whole % 10));
  // A 1 in front keeps the leading zeros, and then gives way to the point.
  auto places = static_cast<uint64_t>(magnitude - whole * kUnitsInOne + kUnitsInOne);
  if (places % 100'000'000'000'000 == 0) places /= 100'000'000'000'000;
  char* end = std::to_chars(out, out + kPlaces + 1, places).ptr;
  *out = '.';
  while (end - out > 2 && end[-1] == '0') --end;
  return end;
}

std::string Decimal::to_string() const {
  std::array<char, kLongestText> text;
  return {text.data(), put(text.data())};
}

// Long division to 63 bits. A remainder sets the last one, so that the conversion rounds rightly.
double Decimal::divided_by(uint64_t divisor) const {
  const Wide magnitude = magnitude_of(*this);
  if (magnitude == 0) return 0;
  const Wide scaled = Wide{divisor} * kUnitsInOne;
  Wide quotient = magnitude / scaled;
  Wide remainder = magnitude % scaled;
  int exponent = 0;
  for (; quotient >> 62 == 0; --exponent) {
    const bool bit = 2 * remainder >= scaled;
    quotient = 2 * quotient + (bit ? 1 : 0);
    remainder = 2 * remainder - (bit ? scaled : 0);
  }
  const double result =
      std::ldexp(static_cast<double>(quotient | (remainder != 0 ? 1 : 0)), exponent);
  return units_ < 0 ? -result : result;
}

}  // namespace quern
