#include "hadoop/streaming/keys/key_order.h"

#include <quern/detail/codec.h>

#include <algorithm>

#include "base/ascii.h"
#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

constexpr Str kDigits = "0123456789";

// The first byte of a range's encoding.
enum Mark : char { missing, negative, present };  // NOLINT(performance-enum-size)

void invert(char* begin, char* end) {
  std::transform(begin, end, begin, [](char byte) { return static_cast<char>(~byte); });
}

// A field as the numeric comparison sees it.
struct Number {
  bool is_negative = false;
  Str whole;     // digits, without leading zeros
  Str fraction;  // up to the last digit that counts, with whatever lies between the digits
  // Decides between numbers that have equal digits and no fraction. It is the byte after the
  // digits or, where the field ends there, its first: so 5x < 5y, and 007 < 7.
  char tie_breaker = 0;
};

// `first` is the byte at the field's start, which in an empty field belongs to the separator.
Number read_number(Str field, char first) {
  Number number{.is_negative = field.starts_with('-'), .tie_breaker = first};
  field.remove_prefix(number.is_negative ? 1 : 0);
  field.remove_prefix(std::min(field.find_first_not_of('0'), field.size()));
  number.whole = {field.begin(), std::ranges::find_if_not(field, ascii::is_digit)};
  field.remove_prefix(number.whole.size());
  if (field.starts_with('.')) {
    const Str counted = ascii::is_digit(field.back()) ? kDigits.substr(1) : kDigits;
    number.fraction = field.substr(0, field.find_last_of(counted) + 1);
    // 7.0 is 7.
    number.tie_breaker = number.is_negative ? '-' : number.whole.empty() ? '0' : number.whole[0];
  } else if (!field.empty()) {
    number.tie_breaker = field[0];
  }
  const bool is_minus_zero = number.is_negative && number.whole.empty() &&
                             number.fraction.empty() && number.tie_breaker == '-';
  return is_minus_zero ? Number{.tie_breaker = '0'} : number;
}

char* put_numeric(char* out, const Number& number) {
  *out++ = number.is_negative ? negative : present;
  char* const magnitude = out;
  out = detail::put_bytes(detail::put_number(out, number.whole.size()), number.whole);
  if (number.fraction.empty()) {
    *out++ = 0;
    *out++ = static_cast<char>(number.tie_breaker ^ 0x80);  // Java's bytes are signed
  } else {
    for (const char byte : number.fraction) *out++ = ascii::is_digit(byte) ? byte : '.';
    *out++ = 0;
  }
  if (number.is_negative) invert(magnitude, out);
  return out;
}

char* put_range(char* out, Str key, const KeyRange& range, Str separator) {
  char* const begin = out;
  const std::optional<Str> field = range.in(key, separator);
  if (!field) {
    *out++ = missing;
  } else if (range.numeric) {
    out = put_numeric(out, read_number(*field, key[field->data() - key.data()]));
  } else {
    *out++ = present;
    out = detail::put_terminated(out, *field);
  }
  if (range.reverse) invert(begin, out);
  return out;
}

}  // namespace

char* KeyOrder::put(char* out, Str key) const {
  if (by == By::bytes) return detail::put_bytes(out, key);
  if (by == By::key_fields) {
    for (const KeyRange& range : ranges) out = put_range(out, key, range, separator);
    return out;
  }
  const int64_t number = parse_long(key);
  return detail::Codec<int64_t>::put<detail::Form::key>(out, by == By::number ? number : ~number);
}

}  // namespace quern::streaming
