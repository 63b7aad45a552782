#pragma once

#include <quern/decimal.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace quern {

inline constexpr size_t kLongestFraction = 330;

// Writes the shortest decimal that reads back the same, with a point and no exponent.
char* put_fraction(char* out, std::floating_point auto value) {
  if (std::isnan(value)) value = std::fabs(value);  // its sign depends on the processor
  char* const end = std::to_chars(out, out + kLongestFraction, value, std::chars_format::fixed).ptr;
  return std::isfinite(value) && std::find(out, end, '.') == end ? std::copy_n(".0", 2, end) : end;
}

inline char* put_fraction(char* out, Decimal value) { return value.put(out); }

}  // namespace quern
