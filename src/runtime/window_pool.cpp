#include "runtime/window_pool.h"

#include <algorithm>

#include "base/units.h"
#include "runtime/runtime.h"

namespace quern {
namespace {

constexpr size_t kSixteenthsForWindows = 5;
// Enough for a file that was made with the usual settings of bzip2, xz or zstd.
constexpr size_t kAlwaysForWindows = 9 * kMiB;

}  // namespace

WindowPool& window_pool() { return Runtime::current().windows; }

char* WindowPool::take(size_t size) {
  std::unique_lock lock(mutex_);
  if (size > size_) return nullptr;
  returned_.wait(lock, [&] { return taken_ + size <= size_; });
  char* const window = page_pool().take(whole_pages(size));
  taken_ += size;
  if (!are_expected_ && taken_ > kAlwaysForWindows + unexpected_) {
    unexpected_ = taken_ - kAlwaysForWindows;
  }
  return window;
}

void WindowPool::give_back(char* window, size_t size) {
  page_pool().give_back({window, whole_pages(size)});
  const std::lock_guard lock(mutex_);
  taken_ -= size;
  returned_.notify_all();
}

size_t WindowPool::limit(size_t budget, bool are_expected) {
  const size_t part = budget / 16 * kSixteenthsForWindows;
  const std::lock_guard lock(mutex_);
  size_ = kAlwaysForWindows + part;
  are_expected_ = are_expected;
  unexpected_ = 0;
  return are_expected ? part : 0;
}

size_t budget_for_window(size_t size) {
  return ((size - std::min(size, kAlwaysForWindows)) / kSixteenthsForWindows + 1) * 16;
}

}  // namespace quern
