#pragma once

#include <quern/types.h>

#include <functional>

// The fast path for nearly all of Chinese: a clause of common Han characters. It gives the words
// that ICU's break iterator does, from the same dictionary. That iterator spends most of its time
// searching the dictionary and allocating; this caches the searches and allocates nothing.

namespace quern {

// Calls `found(word)` with each word of `run`, which is valid UTF-8. Returns false, without a call,
// if the run is very long or holds other characters, or if ICU's dictionary has an unknown format.
bool try_segment_chinese(Str run, std::function_ref<void(Str)> found);

}  // namespace quern
