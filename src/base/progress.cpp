#include "base/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace quern {

void Progress::begin(std::string activity, uint64_t total) {
  const std::lock_guard lock(mutex_);
  activity_ = std::move(activity);
  total_ = total;
  done_ = 0;
}

void Progress::advance(uint64_t amount) {
  const std::lock_guard lock(mutex_);
  done_ += amount;
  if (!visible_ || Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + std::chrono::milliseconds(100);
  drawn_ = true;
  const std::string share =
      total_ == 0 ? "..." : fmt::format(": {}%", std::min(done_, total_) * 100 / total_);
  // The cursor goes back to the start, so that any other message replaces the line.
  fmt::print(stderr, "\x1b[K{}{}\r", activity_, share);
}

void Progress::hide() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(drawn_, false)) std::fputs("\x1b[K", stderr);
  visible_ = false;
}

}  // namespace quern
