#pragma once

#include <quern/types.h>

#include <string>

namespace quern {

inline constexpr Str kReplacementCharacter = "\uFFFD";

// `html` starts with an ampersand. Appends what the character reference there stands for, or the
// ampersand if there is none, and returns the number of bytes used.
size_t decode_reference(Str html, bool in_attribute, std::string& out);

}  // namespace quern
