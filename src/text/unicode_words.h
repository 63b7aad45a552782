#pragma once

#include <quern/words.h>

#include <cstdint>
#include <string_view>

#include "runtime/buffer.h"

namespace quern {

// The slow path of the `letters` rule, for a range of text that holds more than ASCII. Appends
// its words, in their final form, to `out`, and lists their bounds there. Returns the end of the
// list.
uint32_t* append_unicode_words(std::string_view range, const WordRule& rule, ByteLog& out,
                               uint32_t* bounds);

// The slow path of the `written` rule, for a run of anything but white space that lies in `text`.
// Lists the bounds of its words there, and returns the end of the list.
uint32_t* list_segments(std::string_view token, const char* text, uint32_t* bounds);

// Whether the text starts with a valid character that no word holds.
bool starts_with_separator(std::string_view text);

// Whether a text that is not empty starts with Han, kana or Hangul.
bool starts_with_cjk(std::string_view text);

}  // namespace quern
