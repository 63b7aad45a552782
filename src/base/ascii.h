#pragma once

#include <quern/types.h>

#include <algorithm>
#include <string>

// ASCII, whatever the locale. White space is that of the web's standards.

namespace quern::ascii {

constexpr bool is_space(char c) {
  return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f';
}
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; }

// 16 if `c` is not a hexadecimal digit.
constexpr unsigned digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return lower(c) >= 'a' && lower(c) <= 'f' ? lower(c) - 'a' + 10 : 16;
}

inline std::string lowered(Str text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

// These ignore letter case.
constexpr bool equals(Str text, Str word) {
  return std::ranges::equal(text, word, {}, lower, lower);
}
constexpr bool starts_with(Str text, Str word) { return equals(text.substr(0, word.size()), word); }

constexpr bool ends_with(Str text, Str word) {
  return equals(text.substr(text.size() - std::min(text.size(), word.size())), word);
}

constexpr Str trimmed(Str text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

// Takes what precedes the first `separator` off `text`, and the separator too.
constexpr Str take_until(Str& text, char separator) {
  const Str part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace quern::ascii
