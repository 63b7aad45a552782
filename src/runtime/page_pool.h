#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <mutex>
#include <span>

namespace quern {

// Rounds a size up.
size_t whole_pages(size_t size);

// Memory for large buffers. Fresh pages cost more than most of what a job does with them, so freed
// ones are used again, and they are huge pages where that pays. Unlike malloc, the pool keeps no
// more than it is told to, which the memory budget needs. Thread-safe.
class PagePool {
 public:
  PagePool() = default;
  PagePool(const PagePool&) = delete;
  ~PagePool();

  // `size` is in whole pages. They have any contents, and may be given back in parts, to any pool.
  char* take(size_t size);
  void give_back(std::span<char> pages);

  // Makes `pages` longer, keeping the first `used` bytes, and returns where they are now.
  char* grow(std::span<char> pages, size_t size, size_t used);

  // It may keep `spare` bytes of freed memory, and more while that and what is in use stay within
  // `mapped`.
  void limit(size_t spare, size_t mapped = 0);

 private:
  using Ranges = std::map<char*, size_t>;

  // Null if no spare range is large enough.
  char* take_spare(size_t size);
  // Whether the pages at `begin` were spare.
  bool take_at(char* begin, size_t size);
  char* take_fresh(size_t size);
  char* take_front(Ranges::iterator range, size_t size);
  void make_room(size_t size);
  void join_with_next(Ranges::iterator range);
  void unmap(std::span<char> pages);
  size_t mapped_bytes() const;

  std::mutex mutex_;
  Ranges spare_;
  size_t spare_bytes_ = 0;
  std::atomic<ptrdiff_t> mapped_bytes_{0};  // below 0 if it was given more than it gave
  std::atomic<size_t> most_spare_{0};
  std::atomic<size_t> most_mapped_{0};
};

// That of the current run.
PagePool& page_pool();

}  // namespace quern
