#include <quern/decimal.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace quern {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr int64_t kPlaces = 18;
constexpr Wide kLargest = ~Wide{0} >> 1;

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

}  // namespace

std::optional<Decimal> Decimal::parse(Str text, char point) {
  const bool negative = take_sign(text);
  const Str whole = take_digits(text);
  if (text.starts_with(point)) text.remove_prefix(1);
  const Str fraction = take_digits(text);
  const std::optional<int64_t> exponent = read_exponent(text);
  if (!exponent || whole.size() + fraction.size() == 0) return std::nullopt;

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

std::string Decimal::to_string() const {
  const Wide magnitude = high_ < 0 ? -static_cast<Wide>(units()) : units();
  std::string text = std::format("{}{}.{:0{}}", high_ < 0 ? "-" : "", magnitude / kUnitsInOne,
                                 static_cast<uint64_t>(magnitude % kUnitsInOne), kPlaces);
  text.resize(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
  return text;
}

// Long division to 63 bits. A remainder sets the last one, so that the conversion rounds rightly.
double Decimal::divided_by(uint64_t divisor) const {
  const Wide magnitude = high_ < 0 ? -static_cast<Wide>(units()) : units();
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
  return high_ < 0 ? -result : result;
}

}  // namespace quern
