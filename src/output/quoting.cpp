#include "output/quoting.h"

#include <quern/detail/bytes.h>

#include <algorithm>
#include <array>
#include <format>

#include "base/fail.h"
#include "text/utf8.h"

namespace quern {
namespace {

// For each byte, 0 if it stands for itself, and else the letter that follows a backslash.
using Escapes = std::array<char, 256>;

constexpr Escapes escapes_of(Str bytes, Str letters) {
  Escapes escapes{};
  for (size_t i = 0; i < bytes.size(); ++i) escapes[static_cast<uint8_t>(bytes[i])] = letters[i];
  return escapes;
}

constexpr Escapes kTsvCell = escapes_of("\\\t\n\r", "\\tnr");
constexpr Escapes kTsvItem = escapes_of("\\\t\n\r,", "\\tnr,");
constexpr Escapes kTsvPart = escapes_of("\\\t\n\r,:[]", "\\tnr,:[]");
constexpr Escapes kLispString = escapes_of("\"\\", "\"\\");
constexpr Escapes kJsonString = [] {
  Escapes escapes = escapes_of("\t\n\r\"\\", "tnr\"\\");
  for (size_t byte = 0; byte < ' '; ++byte) {
    if (escapes[byte] == 0) escapes[byte] = 'u';
  }
  return escapes;
}();

char* put_escaped(char* out, Str text, const Escapes& escapes) {
  for (const char byte : text) {
    const char letter = escapes[static_cast<uint8_t>(byte)];
    if (letter == 0) [[likely]] {
      *out++ = byte;
      continue;
    }
    *out++ = '\\';
    *out++ = letter;
    if (letter == 'u') out = std::format_to(out, "{:04x}", static_cast<int>(byte));
  }
  return out;
}

char* put_string(char* out, Str text, const Escapes& escapes) {
  *out = '"';
  out = put_escaped(out + 1, text, escapes);
  *out = '"';
  return out + 1;
}

// A list of one empty text must not look like an empty list.
char* put_in_list(char* out, Str text, const Escapes& escapes) {
  constexpr Str kEmpty = R"("")";
  if (text == kEmpty) *out++ = '\\';
  return put_escaped(out, text.empty() ? kEmpty : text, escapes);
}

bool is_lisp_atom(Str text) {
  return text.find_first_not_of('.') != Str::npos && std::ranges::none_of(text, [](char byte) {
           return static_cast<uint8_t>(byte) <= ' ' || Str("\"#'(),:;[\\]`{|}\x7F").contains(byte);
         });
}

void require_utf8(Str text) {
  const auto is_ascii = [](char byte) { return static_cast<uint8_t>(byte) < 0x80; };
  if (std::ranges::all_of(text, is_ascii) || is_valid_utf8(text)) return;
  fail("JSON cannot hold {:?}, which is not UTF-8; name the --encoding, or use --format tsv",
       text.substr(0, 60));
}

}  // namespace

char* put_quoted(char* out, Str text, Quoting quoting) {
  switch (quoting) {
    case Quoting::tsv_cell:
      return put_escaped(out, text, kTsvCell);
    case Quoting::tsv_item:
      return put_in_list(out, text, kTsvItem);
    case Quoting::tsv_part:
      return put_in_list(out, text, kTsvPart);
    case Quoting::json:
      require_utf8(text);
      return put_string(out, text, kJsonString);
    case Quoting::lisp:
      if (!is_lisp_atom(text)) return put_string(out, text, kLispString);
      break;
  }
  return detail::put_bytes(out, text);
}

std::string quoted(Str text, Quoting quoting) {
  std::string result(quoted_bound(text.size()), '\0');
  result.resize(put_quoted(result.data(), text, quoting) - result.data());
  return result;
}

}  // namespace quern
