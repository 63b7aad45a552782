#include "web/html_references.h"

#include <unicode/unistr.h>

#include "base/ascii.h"
#include "web/web_tables.h"

namespace quern {
namespace {

constexpr size_t kLongestName = 32;
constexpr size_t kLongestNameWithoutSemicolon = 6;
constexpr size_t kSlots = 8192;

constexpr size_t slot_of(Str name) {
  uint32_t hash = 0;
  for (const char c : name) hash = (hash + c) * 0x9E3779B1;
  return hash >> 19;
}

// Open addressing. A slot holds an index into the table plus one, or zero.
constexpr auto kIndex = [] {
  std::array<uint16_t, kSlots> slots{};
  for (size_t i = 0; i < kNamedCharacters.size(); ++i) {
    size_t slot = slot_of(kNamedCharacters[i].name.view());
    while (slots[slot] != 0) slot = (slot + 1) % kSlots;
    slots[slot] = static_cast<uint16_t>(i + 1);
  }
  return slots;
}();

// Empty for an unknown name.
Str text_named(Str name) {
  for (size_t slot = slot_of(name); kIndex[slot] != 0; slot = (slot + 1) % kSlots) {
    const NamedCharacter& entry = kNamedCharacters[kIndex[slot] - 1];
    if (entry.name.view() == name) return entry.text.view();
  }
  return {};
}

// These two get the text after the ampersand, and return 0 if it holds no reference.
size_t decode_name(Str html, bool in_attribute, std::string& out) {
  const auto use = [&](size_t size) {
    const Str text = text_named(html.substr(0, size));
    out += text;
    return !text.empty();
  };
  size_t size = 0;
  while (size < std::min(html.size(), kLongestName) && ascii::is_alphanumeric(html[size])) ++size;
  const Str after = html.substr(size);
  if (after.starts_with(';') && use(size + 1)) return size + 1;
  // In a URL such as ?a=1&copy=2, the name is a parameter.
  if (in_attribute) return !after.starts_with('=') && use(size) ? size : 0;
  size = std::min(size, kLongestNameWithoutSemicolon);
  while (size > 0 && !use(size)) --size;
  return size;
}

size_t decode_number(Str html, std::string& out) {
  constexpr uint32_t kTooLarge = 0x110000;
  const unsigned radix = ascii::starts_with(html, "#x") ? 16 : 10;
  const size_t first_digit = radix == 16 ? 2 : 1;
  size_t size = first_digit;
  uint32_t code = 0;
  for (; size < html.size() && ascii::digit_value(html[size]) < radix; ++size) {
    code = std::min(code * radix + ascii::digit_value(html[size]), kTooLarge);
  }
  if (size == first_digit) return 0;

  if (code == 0 || code == kTooLarge || U_IS_SURROGATE(code)) {
    out += kReplacementCharacter;
  } else if (const auto byte = static_cast<char>(code); code < 0x80) {
    out += byte;
  } else if (code < 0xA0) {
    icu::UnicodeString(&byte, 1, "windows-1252").toUTF8String(out);
  } else {
    icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(out);
  }
  return html.substr(size).starts_with(';') ? size + 1 : size;
}

}  // namespace

size_t decode_reference(Str html, bool in_attribute, std::string& out) {
  html.remove_prefix(1);
  const size_t size =
      html.starts_with('#') ? decode_number(html, out) : decode_name(html, in_attribute, out);
  if (size == 0) out += '&';
  return size + 1;
}

}  // namespace quern
