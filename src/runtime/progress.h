#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace quern {

// How far one activity has got.
struct Advance {
  std::string activity;
  uint64_t total = 0;  // 0 if it is not known
  bool counts_bytes = true;
  uint64_t done = 0;
  double seconds = 0;

  // "1/3 reading [=====     ] 52%  310 MB/s  12 s left", in no more than `columns`.
  std::string line(size_t columns) const;
};

// A bar on standard error, if that is a terminal. It appears only once the run has taken a
// noticeable time, and is erased at the end. Thread-safe.
class Progress {
 public:
  explicit Progress(bool wanted);
  Progress(const Progress&) = delete;
  ~Progress() { hide(); }

  // It is shown before each activity from now on.
  void name_stage(std::string stage);
  void begin(const std::string& activity, uint64_t total, bool counts_bytes = true);
  void advance(uint64_t amount);

  // For good: something else is about to use the terminal.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  std::atomic<bool> visible_;
  std::mutex mutex_;
  Clock::time_point next_draw_ = Clock::now() + std::chrono::milliseconds(500);
  Clock::time_point begun_;
  std::string stage_;
  Advance advance_;
};

// Writes whole lines to standard error, in place of any bar. Thread-safe.
void print_message(std::string_view lines);

}  // namespace quern
