#include "runtime/page_pool.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"
#include "runtime/runtime.h"

namespace quern {
namespace {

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

}  // namespace

size_t whole_pages(size_t size) { return round_up(size, getpagesize()); }

PagePool& page_pool() { return Runtime::current().pages; }

PagePool::~PagePool() {
  for (const auto& [begin, size] : spare_) munmap(begin, size);
}

char* PagePool::take(size_t size) {
  char* const spare = take_spare(size);
  return spare != nullptr ? spare : take_fresh(size);
}

void PagePool::give_back(std::span<char> pages) {
  if (pages.empty()) return;
  std::unique_lock lock(mutex_);
  if (spare_bytes_ + pages.size() > most_spare_ && mapped_bytes() >= most_mapped_) {
    lock.unlock();
    unmap(pages);
    return;
  }
  spare_bytes_ += pages.size();
  auto range = spare_.emplace(pages.data(), pages.size()).first;
  join_with_next(range);
  if (range != spare_.begin()) join_with_next(--range);
}

char* PagePool::grow(std::span<char> pages, size_t size, size_t used) {
  if (take_at(pages.data() + pages.size(), size - pages.size())) return pages.data();
  char* larger = take_spare(size);
  if (larger == nullptr) {
    larger = take_fresh(size);
    // Moving large pages saves getting as many fresh ones. The kernel may refuse a range that was
    // joined from several mappings.
    if (pages.size() >= kHugePage && mremap(pages.data(), pages.size(), pages.size(),
                                            MREMAP_MAYMOVE | MREMAP_FIXED, larger) != MAP_FAILED) {
      mapped_bytes_ -= std::ssize(pages);
      return larger;
    }
  }
  std::copy_n(pages.data(), used, larger);
  give_back(pages);
  return larger;
}

void PagePool::limit(size_t spare, size_t mapped) {
  most_spare_ = spare;
  most_mapped_ = mapped;
}

char* PagePool::take_spare(size_t size) {
  const std::lock_guard lock(mutex_);
  auto best = spare_.end();
  for (auto range = spare_.begin(); range != spare_.end(); ++range) {
    if (range->second >= size && (best == spare_.end() || range->second < best->second))
      best = range;
  }
  return best == spare_.end() ? nullptr : take_front(best, size);
}

bool PagePool::take_at(char* begin, size_t size) {
  const std::lock_guard lock(mutex_);
  const auto range = spare_.find(begin);
  return range != spare_.end() && range->second >= size && take_front(range, size) != nullptr;
}

char* PagePool::take_fresh(size_t size) {
  make_room(size);
  mapped_bytes_ += static_cast<ptrdiff_t>(size);
  // A small job would spend longer clearing a huge page than on its work.
  if (mapped_bytes() <= kHugePage || most_spare_ < kHugePage) return map_pages(size);
  const size_t whole = round_up(size, kHugePage);
  char* const memory = map_huge_pages(whole);
  mapped_bytes_ += static_cast<ptrdiff_t>(whole - size);
  give_back({memory + size, whole - size});
  return memory;
}

char* PagePool::take_front(Ranges::iterator range, size_t size) {
  const auto [begin, found] = *range;
  spare_.erase(range);
  if (found > size) spare_[begin + size] = found - size;
  spare_bytes_ -= size;
  return begin;
}

// The spare ranges are all too small to be of use.
void PagePool::make_room(size_t size) {
  const std::lock_guard lock(mutex_);
  while (spare_bytes_ > most_spare_ && mapped_bytes() + size > most_mapped_) {
    const size_t found = spare_.begin()->second;
    unmap({take_front(spare_.begin(), found), found});
  }
}

void PagePool::join_with_next(Ranges::iterator range) {
  const auto next = std::next(range);
  if (next == spare_.end() || range->first + range->second != next->first) return;
  range->second += next->second;
  spare_.erase(next);
}

void PagePool::unmap(std::span<char> pages) {
  munmap(pages.data(), pages.size());
  mapped_bytes_ -= std::ssize(pages);
}

size_t PagePool::mapped_bytes() const { return std::max<ptrdiff_t>(mapped_bytes_, 0); }

}  // namespace quern
