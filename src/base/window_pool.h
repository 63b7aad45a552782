#pragma once

#include <cstddef>

// Memory for the windows of decompressors, whose size is up to whoever made the file. Thread-safe.

namespace quern {

// Waits until other threads have returned enough. Null if it could never fit; a thread may hold
// one.
char* take_window(size_t size);
void return_window(char* window, size_t size);

// Sets the pool's size to its part of a memory budget. Returns how much to set aside for it: that
// part if windows are expected, and else nothing.
size_t limit_windows(size_t budget, bool are_expected);

// If nothing was set aside, the most that windows have taken of the budget all the same. A pipe,
// or a file without its suffix, shows only as it is read that it is compressed.
size_t unexpected_window_bytes();

// The budget that a window needs.
size_t budget_for_window(size_t size);

}  // namespace quern
