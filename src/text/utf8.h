#pragma once

#include <string_view>

namespace quern {

bool is_valid_utf8(std::string_view text);

// The offset of the first byte that is not valid UTF-8, or npos.
size_t find_invalid_utf8(std::string_view text);

// The same two for text, which is UTF-8 without a NUL.
bool is_valid_text(std::string_view text);
size_t find_invalid_text(std::string_view text);

}  // namespace quern
