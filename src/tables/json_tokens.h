#pragma once

#include <string>

#include "base/ascii.h"

// The parts of JSON that simdjson does not check, or checks more strictly than its writers do.

namespace quern {

// simdjson checks a number only as it converts it, and refuses those that are too long for that.
inline bool is_json_number(Str text) {
  const auto take_digits = [&] {
    const size_t size = text.size();
    while (!text.empty() && ascii::is_digit(text[0])) text.remove_prefix(1);
    return size - text.size();
  };
  const auto take = [&](Str bytes) {
    const bool found = !text.empty() && bytes.contains(text[0]);
    if (found) text.remove_prefix(1);
    return found;
  };
  take("-");
  if (!take("0") && take_digits() == 0) return false;
  if (take(".") && take_digits() == 0) return false;
  if (take("eE") && (take("+-"), take_digits() == 0)) return false;
  return text.empty();
}

// A scalar that is not a string. The last three are not JSON, but Python writes them.
inline bool is_json_literal(Str token) {
  return token == "true" || token == "false" || token == "null" || is_json_number(token) ||
         token == "NaN" || token == "Infinity" || token == "-Infinity";
}

// Empty for a missing value. Data frames write NaN for one.
inline Str text_of_literal(Str token) {
  return token == "null" || token == "NaN" ? token.substr(0, 0) : token;
}

// The same size of JSON, with U+FFFD for each escape that is half a surrogate pair.
std::string without_lone_surrogates(Str json);

}  // namespace quern
