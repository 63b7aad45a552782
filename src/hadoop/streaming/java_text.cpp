#include "hadoop/streaming/java_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

#include "base/fail.h"
#include "text/utf8.h"

namespace quern::streaming {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// Takes a character, or the longest start of one, from the front. Java differs from the Unicode
// standard in taking an encoded surrogate as one fault and not as three.
char32_t take_character(Str& bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  bytes.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacement;
  const int trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  char32_t character = lead & (0x3F >> trailing);
  uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  uint8_t most = lead == 0xF4 ? 0x8F : 0xBF;
  for (int i = 0; i < trailing; ++i, least = 0x80, most = 0xBF) {
    const auto next = static_cast<uint8_t>(bytes.empty() ? 0 : bytes[0]);
    if (next < least || next > most) return kReplacement;
    character = character << 6 | (next & 0x3F);
    bytes.remove_prefix(1);
  }
  return character >= 0xD800 && character <= 0xDFFF ? kReplacement : character;
}

Str without_plus(Str number) {
  return number.starts_with('+') && !number.starts_with("+-") ? number.substr(1) : number;
}

}  // namespace

std::u16string to_utf16(Str bytes) {
  std::u16string units;
  while (!bytes.empty()) {
    char32_t character = take_character(bytes);
    if (character > 0xFFFF) {
      units += static_cast<char16_t>(0xD800 + ((character - 0x10000) >> 10));
      character = 0xDC00 + (character & 0x3FF);
    }
    units += static_cast<char16_t>(character);
  }
  return units;
}

Str repair_utf8(Str bytes, std::string& room) {
  if (is_valid_utf8(bytes)) return bytes;
  room.clear();
  while (!bytes.empty()) {
    const char* const begin = bytes.data();
    const bool replaced = take_character(bytes) == kReplacement;
    room += replaced ? Str("\uFFFD") : Str(begin, bytes.data());
  }
  return room;
}

int64_t parse_long(Str text) {
  const Str digits = without_plus(text);
  int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end()) {
    fail("'{}' is not a whole number of 64 bits", text);
  }
  return number;
}

double parse_double(Str text) {
  std::string number(without_plus(trim(text)));
  const Str magnitude = Str(number).substr(number.starts_with('-') ? 1 : 0);
  const bool is_named = magnitude == "NaN" || magnitude == "Infinity";
  const bool is_figure = magnitude.find_first_of("0123456789.") == 0;
  if (is_figure && Str("dDfF").contains(number.back())) number.pop_back();
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  if (!(is_named || is_figure) || end != number.c_str() + number.size()) {
    fail("'{}' is not a number", text);
  }
  return value;
}

std::string format_double(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  const bool is_plain = number == 0 || (std::abs(number) >= 1e-3 && std::abs(number) < 1e7);
  const auto style = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  char room[32];
  const std::vector<Str> parts =
      split({room, std::to_chars(room, std::end(room), number, style).ptr}, "e");
  const Str point = !parts[0].contains('.') ? ".0" : "";
  if (is_plain) return std::format("{}{}", parts[0], point);
  return std::format("{}{}E{}", parts[0], point, parse_long(parts[1]));
}

std::vector<Str> split(Str text, Str separator) {
  std::vector<Str> pieces;
  for (size_t end = 0; (end = text.find(separator)) != Str::npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<Str> tokens(Str text, Str blanks) {
  std::vector<Str> found;
  for (size_t at = 0; (at = text.find_first_not_of(blanks, at)) != Str::npos;) {
    found.push_back(text.substr(at, text.find_first_of(blanks, at) - at));
    at += found.back().size();
  }
  return found;
}

Str trim(Str text) {
  const auto is_blank = [](char byte) { return static_cast<uint8_t>(byte) <= ' '; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace quern::streaming
