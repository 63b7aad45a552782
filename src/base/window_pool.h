#pragma once

#include <cstddef>

// Memory for the windows of decompressors, whose size is up to whoever made the file. Thread-safe.

namespace quern {

// Waits until other threads have returned enough. Null if it could never fit; a thread may hold
// one.
char* take_window(size_t size);
void return_window(char* window, size_t size);

// Sets the pool's size to its part of a memory budget, and returns that part.
size_t limit_windows(size_t budget);

// The budget that a window needs.
size_t budget_for_window(size_t size);

}  // namespace quern
