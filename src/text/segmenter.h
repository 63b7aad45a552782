#pragma once

#include <quern/types.h>

#include <cstdint>
#include <functional>

// Finds the words of scripts that are written without spaces, by ICU's dictionaries.

namespace quern {

enum class Spacing : uint8_t {
  spaced,
  unspaced,   // Han, kana, Thai, Lao, Khmer and Burmese
  inherited,  // accents and joiners, which go with the character before them
};

Spacing spacing_of(char32_t c);

// Calls `found(word)` with each word of `run`, in order. `run` is valid UTF-8 that starts with an
// unspaced character, and holds no spaced one. Takes linear time, and the words depend on nothing
// but `run`. A thread loads ICU's rules when it first needs them.
void segment(Str run, std::function_ref<void(Str)> found);

}  // namespace quern
