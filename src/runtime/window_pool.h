#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace quern {

// Memory for the windows of decompressors, whose size is up to whoever made the file. Thread-safe.
class WindowPool {
 public:
  // Waits until other threads have returned enough. Null if it could never fit; a thread may hold
  // one.
  char* take(size_t size);
  void give_back(char* window, size_t size);

  // Sets the pool's size to its part of a memory budget. Returns how much to set aside for it: that
  // part if windows are expected, and else nothing.
  size_t limit(size_t budget, bool are_expected);

  // If nothing was set aside, the most that windows have taken of the budget all the same. A pipe,
  // or a file without its suffix, shows only as it is read that it is compressed.
  size_t unexpected_bytes() const { return unexpected_; }

 private:
  std::mutex mutex_;
  std::condition_variable returned_;
  size_t size_ = SIZE_MAX;
  size_t taken_ = 0;
  bool are_expected_ = true;
  std::atomic<size_t> unexpected_ = 0;
};

// That of the current run.
WindowPool& window_pool();

// The budget that a window needs.
size_t budget_for_window(size_t size);

}  // namespace quern
