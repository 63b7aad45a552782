#pragma once

#include <cstdint>
#include <string_view>

#include "base/buffer.h"

namespace quern {

// The slow path of the `letters` rule, for a stretch of text that holds more than ASCII. Appends
// its words, in their final form, to `out`, and lists their bounds there. Returns the end of the
// list.
uint32_t* append_unicode_words(std::string_view stretch, bool lower, ByteLog& out,
                               uint32_t* bounds);

// Whether the text starts with a valid character that no word holds.
bool starts_with_separator(std::string_view text);

}  // namespace quern
