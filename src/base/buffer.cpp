#include "base/buffer.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

constexpr size_t kPadding = 64;
constexpr size_t kHugePage = 2 * kMiB;

size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

size_t mapped_size(size_t size) { return round_up(size + kPadding, getpagesize()); }

[[noreturn]] void fail_to_get(size_t size) {
  fail("cannot get {} of memory; try a smaller --memory", format_size(size));
}

char* map_zeroed(size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) fail_to_get(size);
  return static_cast<char*>(memory);
}

// Huge pages make faults and random access several times cheaper, but only at aligned addresses.
char* map_huge(size_t size) {
  char* const memory = map_zeroed(size + kHugePage);
  const auto address = reinterpret_cast<uintptr_t>(memory);
  const size_t skip = round_up(address, kHugePage) - address;
  if (skip > 0) munmap(memory, skip);
  munmap(memory + skip + size, kHugePage - skip);
  madvise(memory + skip, size, MADV_HUGEPAGE);
  return memory + skip;
}

}  // namespace

Buffer::Buffer(size_t size)
    : data_(size < kHugePage ? map_zeroed(mapped_size(size)) : map_huge(mapped_size(size))),
      size_(size) {}

Buffer::~Buffer() {
  if (data_ != nullptr) munmap(data_, mapped_size(size_));
}

void Buffer::grow(size_t size) {
  Buffer larger(std::max({size, 2 * size_, 64 * kKiB}));
  // Moving the pages, not their contents, never holds the memory twice.
  if (data_ != nullptr) {
    const size_t mapped = mapped_size(larger.size_);
    if (mremap(data_, mapped_size(size_), mapped, MREMAP_MAYMOVE | MREMAP_FIXED, larger.data_) ==
        MAP_FAILED) {
      fail_to_get(mapped);
    }
    data_ = nullptr;
    if (larger.size_ >= kHugePage) madvise(larger.data_, mapped, MADV_HUGEPAGE);
  }
  swap(larger);
}

}  // namespace quern
