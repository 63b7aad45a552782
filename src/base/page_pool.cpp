#include "base/page_pool.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

constexpr size_t kHugePage = 2 * kMiB;

size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

char* map_pages(size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    fail<SystemError>("cannot get {} of memory; try a smaller --memory", format_size(size));
  }
  return static_cast<char*>(memory);
}

// Only an aligned address can be a huge page.
char* map_huge_pages(size_t size) {
  char* const memory = map_pages(size + kHugePage);
  const auto address = reinterpret_cast<uintptr_t>(memory);
  const size_t skip = round_up(address, kHugePage) - address;
  if (skip > 0) munmap(memory, skip);
  munmap(memory + skip + size, kHugePage - skip);
  madvise(memory + skip, size, MADV_HUGEPAGE);
  return memory + skip;
}

class PagePool {
 public:
  char* take(size_t size) {
    std::unique_lock lock(mutex_);
    auto best = spare_.end();
    for (auto range = spare_.begin(); range != spare_.end(); ++range) {
      if (range->second >= size && (best == spare_.end() || range->second < best->second)) {
        best = range;
      }
    }
    if (best != spare_.end()) {
      const auto [begin, found] = *best;
      spare_.erase(best);
      if (found > size) spare_[begin + size] = found - size;
      spare_bytes_ -= size;
      return begin;
    }
    // A small job would spend longer clearing a huge page than on its work.
    mapped_bytes_ += size;
    const bool huge = mapped_bytes_ > kHugePage && limit_ >= kHugePage;
    lock.unlock();
    if (!huge) return map_pages(size);
    const size_t whole = round_up(size, kHugePage);
    char* const memory = map_huge_pages(whole);
    give_back({memory + size, whole - size});
    return memory;
  }

  void give_back(std::span<char> pages) {
    if (pages.empty()) return;
    std::unique_lock lock(mutex_);
    if (spare_bytes_ + pages.size() > limit_) {
      lock.unlock();
      munmap(pages.data(), pages.size());
      return;
    }
    spare_bytes_ += pages.size();
    auto range = spare_.emplace(pages.data(), pages.size()).first;
    join_with_next(range);
    if (range != spare_.begin()) join_with_next(--range);
  }

  void limit(size_t bytes) {
    const std::lock_guard lock(mutex_);
    limit_ = bytes;
  }

 private:
  using Ranges = std::map<char*, size_t>;

  void join_with_next(Ranges::iterator range) {
    const auto next = std::next(range);
    if (next == spare_.end() || range->first + range->second != next->first) return;
    range->second += next->second;
    spare_.erase(next);
  }

  std::mutex mutex_;
  Ranges spare_;
  size_t spare_bytes_ = 0;
  size_t mapped_bytes_ = 0;
  size_t limit_ = 0;
};

PagePool& pool() {
  static PagePool instance;
  return instance;
}

}  // namespace

size_t whole_pages(size_t size) { return round_up(size, getpagesize()); }

char* take_pages(size_t size) { return pool().take(size); }

void return_pages(std::span<char> pages) { pool().give_back(pages); }

void limit_spare_pages(size_t bytes) { pool().limit(bytes); }

}  // namespace quern
