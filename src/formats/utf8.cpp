#include "formats/utf8.h"

#include <simdjson.h>
#include <unicode/utf8.h>

#include "formats/kernels.h"

namespace quern {

bool is_valid_utf8(std::string_view text) {
  return simdjson::validate_utf8(text.substr(kernels().skip_ascii(text)));
}

// ICU's UTF-8 macros mix integer types.
#pragma GCC diagnostic ignored "-Wconversion"

size_t find_invalid_utf8(std::string_view text) {
  for (size_t position = 0; position < text.size();) {
    const size_t start = position;
    UChar32 c = 0;
    U8_NEXT(text.data(), position, text.size(), c);  // NOLINT(bugprone-*)
    if (c < 0) return start;
  }
  return std::string_view::npos;
}

}  // namespace quern
