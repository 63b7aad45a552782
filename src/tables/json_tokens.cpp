#include "tables/json_tokens.h"

#include <unicode/utf16.h>

#include <charconv>

namespace quern {
namespace {

constexpr Str kReplacementEscape = R"(\ufffd)";

// The UTF-16 code unit of the \u escape at the front, or 0.
uint16_t escaped_unit(Str text) {
  text = text.substr(0, kReplacementEscape.size());
  uint16_t unit = 0;
  if (text.starts_with(R"(\u)")) std::from_chars(text.begin() + 2, text.end(), unit, 16);
  return unit;
}

}  // namespace

std::string without_lone_surrogates(Str json) {
  constexpr size_t kSize = kReplacementEscape.size();
  std::string mended(json);
  for (size_t at = 0; (at = json.find('\\', at)) != Str::npos; at += 2) {
    const uint16_t unit = escaped_unit(json.substr(at));
    if (U16_IS_LEAD(unit) && U16_IS_TRAIL(escaped_unit(json.substr(at + kSize)))) {
      at += kSize;
    } else if (U16_IS_SURROGATE(unit)) {
      mended.replace(at, kSize, kReplacementEscape);
    }
  }
  return mended;
}

}  // namespace quern
