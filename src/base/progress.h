#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace quern {

// One line on standard error that says how far a run is. It appears only once the run has taken a
// noticeable time, and is erased at the end. Thread-safe.
class Progress {
 public:
  explicit Progress(bool visible) : visible_(visible) {}
  Progress(const Progress&) = delete;
  ~Progress() { hide(); }

  // `total` is in any unit, and 0 if it is not known.
  void begin(std::string activity, uint64_t total);
  void advance(uint64_t amount);

  // For good: something else is about to use the terminal.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  bool visible_;
  bool drawn_ = false;
  Clock::time_point next_draw_ = Clock::now() + std::chrono::milliseconds(500);
  std::string activity_;
  uint64_t total_ = 0;
  uint64_t done_ = 0;
};

}  // namespace quern
