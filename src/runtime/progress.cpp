#include "runtime/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "base/units.h"

namespace quern {
namespace {

std::mutex terminal_mutex;
bool bar_is_drawn = false;

void replace_bar(std::string_view text, bool is_bar) {
  const std::lock_guard lock(terminal_mutex);
  const std::string all = std::string(std::exchange(bar_is_drawn, is_bar) ? "\x1b[K" : "") + text;
  std::fwrite(all.data(), 1, all.size(), stderr);
}

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string Advance::line(size_t columns) const {
  constexpr size_t kBarWidth = 20;
  constexpr uint64_t kSecond = 1'000'000;
  constexpr double kSecondsToJudge = 0.2;
  const auto amount = static_cast<double>(done);
  const bool has_rate = done > 0 && seconds >= kSecondsToJudge;
  const double share = total == 0 ? 0 : std::min(amount / static_cast<double>(total), 1.0);
  std::string figures =
      total > 0 ? std::format("{:3}%", static_cast<int>(100 * share)) : format_size(done);
  if (has_rate && counts_bytes) {
    figures += std::format("  {}/s", format_size(static_cast<uint64_t>(amount / seconds)));
  }
  if (has_rate && total > 0) {
    const auto left = static_cast<uint64_t>(std::ceil(seconds * (1 - share) / share));
    figures += std::format("  {} left", format_duration(left * kSecond, kSecond));
  }
  std::string bar;
  if (total > 0 && activity.size() + kBarWidth + figures.size() + 4 <= columns) {
    bar = std::string(static_cast<size_t>(share * kBarWidth), '=');
    bar.resize(kBarWidth, ' ');
    bar = '[' + bar + "] ";
  }
  return std::format("{} {}{}", activity, bar, figures).substr(0, columns);
}

Progress::Progress(bool wanted) {
  const char* const terminal = std::getenv("TERM");
  visible_ = wanted && isatty(STDERR_FILENO) != 0 && terminal != nullptr &&
             terminal != std::string_view("dumb");
}

void Progress::name_stage(std::string stage) {
  const std::lock_guard lock(mutex_);
  stage_ = std::move(stage);
}

void Progress::begin(const std::string& activity, uint64_t total, bool counts_bytes) {
  const std::lock_guard lock(mutex_);
  advance_ = {stage_.empty() ? activity : stage_ + ' ' + activity, total, counts_bytes};
  begun_ = Clock::now();
}

void Progress::advance(uint64_t amount) {
  if (!visible_) return;
  const std::lock_guard lock(mutex_);
  advance_.done += amount;
  const Clock::time_point now = Clock::now();
  if (!visible_ || now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  if (foreground > 0 && foreground != getpgrp()) return;
  advance_.seconds = std::chrono::duration<double>(now - begun_).count();
  replace_bar(advance_.line(terminal_columns() - 1) + '\r', true);
}

void Progress::hide() {
  const std::lock_guard lock(mutex_);
  if (visible_.exchange(false)) print_message("");
}

void print_message(std::string_view lines) { replace_bar(lines, false); }

}  // namespace quern
