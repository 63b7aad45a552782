#include "text/utf8.h"

#include <simdjson.h>
#include <unicode/utf8.h>

#include "text/kernels.h"

namespace quern {
namespace {

// ICU's UTF-8 macros mix integer types.
#pragma GCC diagnostic ignored "-Wconversion"

// What is not valid counts as negative.
size_t find_character_below(UChar32 least, std::string_view text) {
  for (size_t position = 0; position < text.size();) {
    const size_t start = position;
    UChar32 c = 0;
    U8_NEXT(text.data(), position, text.size(), c);  // NOLINT(bugprone-*)
    if (c < least) return start;
  }
  return std::string_view::npos;
}

}  // namespace

bool is_valid_utf8(std::string_view text) {
  return simdjson::validate_utf8(text.substr(kernels().skip_ascii(text)));
}

bool is_valid_text(std::string_view text) {
  constexpr size_t kStep = 8192;  // so that the second look finds it in the first-level cache
  while (!text.empty()) {
    text.remove_prefix(kernels().skip_ascii(text));
    size_t size = std::min(kStep, text.size());
    while (size < text.size() && U8_IS_TRAIL(text[size])) ++size;
    const std::string_view step = text.substr(0, size);
    if (!simdjson::validate_utf8(step) || step.contains('\0')) return false;
    text.remove_prefix(size);
  }
  return true;
}

size_t find_invalid_utf8(std::string_view text) { return find_character_below(0, text); }

size_t find_invalid_text(std::string_view text) { return find_character_below(1, text); }

}  // namespace quern
