#include "base/window_pool.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "base/page_pool.h"
#include "base/units.h"

namespace quern {
namespace {

constexpr size_t kSixteenthsForWindows = 5;
// Enough for a file that was made with the usual settings of bzip2, xz or zstd.
constexpr size_t kAlwaysForWindows = 9 * kMiB;

struct WindowPool {
  std::mutex mutex;
  std::condition_variable returned;
  size_t size = SIZE_MAX;
  size_t taken = 0;
  bool are_expected = true;
  std::atomic<size_t> unexpected = 0;
};

WindowPool& windows() {
  static WindowPool instance;
  return instance;
}

}  // namespace

char* take_window(size_t size) {
  WindowPool& all = windows();
  std::unique_lock lock(all.mutex);
  if (size > all.size) return nullptr;
  all.returned.wait(lock, [&] { return all.taken + size <= all.size; });
  char* const window = take_pages(whole_pages(size));
  all.taken += size;
  if (!all.are_expected && all.taken > kAlwaysForWindows + all.unexpected) {
    all.unexpected = all.taken - kAlwaysForWindows;
  }
  return window;
}

void return_window(char* window, size_t size) {
  return_pages({window, whole_pages(size)});
  const std::lock_guard lock(windows().mutex);
  windows().taken -= size;
  windows().returned.notify_all();
}

size_t limit_windows(size_t budget, bool are_expected) {
  const size_t part = budget / 16 * kSixteenthsForWindows;
  const std::lock_guard lock(windows().mutex);
  windows().size = kAlwaysForWindows + part;
  windows().are_expected = are_expected;
  windows().unexpected = 0;
  return are_expected ? part : 0;
}

size_t unexpected_window_bytes() { return windows().unexpected; }

size_t budget_for_window(size_t size) {
  return ((size - std::min(size, kAlwaysForWindows)) / kSixteenthsForWindows + 1) * 16;
}

}  // namespace quern
