#pragma once

#include <quern/types.h>

// Tells where a user's function was when it threw. Each `rethrow` is for a catch block, and throws
// an Error that begins with the place. What quern itself threw goes on unchanged.

namespace quern {

class Text;

namespace detail {

class RowWriter;

// Writes an encoded key as cells.
using KeyWriter = void (*)(RowWriter& row, PaddedStr key);

// A map function gets many lines at a time. A loop over them sets this if an exception ends it.
inline thread_local const char* interrupted_line = nullptr;

[[noreturn]] void rethrow_from(Str place);
[[noreturn]] void rethrow_from_text(const Text& text);
[[noreturn]] void rethrow_from_key(KeyWriter write_key, PaddedStr key);

}  // namespace detail
}  // namespace quern
