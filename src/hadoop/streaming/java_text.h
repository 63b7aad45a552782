#pragma once

#include <quern/types.h>

#include <string>
#include <vector>

// How Java reads and writes text, where that shows in Hadoop's results.

namespace quern::streaming {

// Bytes that are not UTF-8 become U+FFFD, as many times as Java has it.
std::u16string to_utf16(Str bytes);

// The same repair, in UTF-8. The result lies in `bytes` or in `room`.
Str repair_utf8(Str bytes, std::string& room);

// Long.parseLong and Double.parseDouble. Both throw an Error that quotes the text.
int64_t parse_long(Str text);
double parse_double(Str text);

// "2.0", "1.25E7", "1.0E-4".
std::string format_double(double number);

inline int64_t wrapping_add(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
}

// The pieces between separators, empty ones too.
std::vector<Str> split(Str text, Str separator);

// The runs of anything but `blanks`.
std::vector<Str> tokens(Str text, Str blanks = " \t\n\r\f");

Str trim(Str text);

}  // namespace quern::streaming
