#pragma once

#include <cstddef>
#include <span>

// Memory for large buffers. Fresh pages cost more than most of what a job does with them, so freed
// ones are used again, and they are huge pages where that pays. Unlike malloc, the pool keeps no
// more than it is told to, which the memory budget needs. Thread-safe.

namespace quern {

// Rounds a size up.
size_t whole_pages(size_t size);

// `size` is in whole pages. They have any contents, and may be returned in parts.
char* take_pages(size_t size);
void return_pages(std::span<char> pages);

// Makes `pages` longer, keeping the first `used` bytes, and returns where they are now.
char* grow_pages(std::span<char> pages, size_t size, size_t used);

// The process may keep `bytes` of freed memory, and more while that and what is in use stay within
// `all_pages`.
void limit_spare_pages(size_t bytes, size_t all_pages = 0);

}  // namespace quern
