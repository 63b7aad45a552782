#include "text/joiners.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

// ICU's UTF-8 macros mix integer types.
#pragma GCC diagnostic ignored "-Wconversion"

namespace quern {
namespace {

constexpr Str kZeroWidthNonJoiner = "\u200C";
constexpr Str kZeroWidthJoiner = "\u200D";
constexpr Str kMongolianVowelSeparator = "\u180E";
constexpr size_t kJoinerSize = 3;

bool ends_in_virama(Str word) {
  constexpr uint8_t kViramaClass = 9;
  size_t size = word.size();
  UChar32 c = 0;
  U8_PREV_UNSAFE(word.data(), size, c);  // NOLINT(bugprone-*)
  return u_getCombiningClass(c) == kViramaClass;
}

}  // namespace

bool is_joiner(Str character) {
  return character == kZeroWidthNonJoiner || character == kZeroWidthJoiner ||
         character == kMongolianVowelSeparator;
}

Str without_outer_joiners(Str word) {
  while (is_joiner(word.substr(0, kJoinerSize))) word.remove_prefix(kJoinerSize);
  while (word.size() > kJoinerSize) {
    const Str rest = word.substr(0, word.size() - kJoinerSize);
    const Str last = word.substr(rest.size());
    if (!is_joiner(last) || (last == kZeroWidthJoiner && ends_in_virama(rest))) break;
    word = rest;
  }
  return word;
}

}  // namespace quern
