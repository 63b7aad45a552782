#include "hadoop/streaming/scripts/task_log.h"

#include <format>

#include "base/fail.h"
#include "base/units.h"
#include "hadoop/streaming/java_text.h"
#include "runtime/progress.h"

namespace quern::streaming {

using namespace std::chrono_literals;

void TaskLog::push(Pairs lines) {
  for (const Pair& pair : lines) {
    const Str line = pair.key;
    if (line.starts_with(prefix_)) {
      if (take_report(line.substr(prefix_.size()))) continue;
      console_.warn(
          std::format("a line of standard error is neither {0}counter:GROUP,NAME,AMOUNT "
                      "nor {0}status:TEXT",
                      prefix_));
    }
    if (held_.size() > 64 * kKiB) show_all();
    if (held_.empty()) held_since_ = Clock::now();
    (held_ += line) += '\n';
  }
}

bool TaskLog::take_report(Str report) {
  constexpr Str kStatus = "status:";
  constexpr Str kCounter = "counter:";
  if (report.starts_with(kStatus)) {
    status_ = trim(report.substr(kStatus.size()));
    status_is_new_ = true;
    return true;
  }
  if (!report.starts_with(kCounter)) return false;
  const std::vector<Str> parts = split(trim(report.substr(kCounter.size())), ",");
  if (parts.size() != 3) return false;
  try {
    const int64_t amount = parse_long(parts[2]);
    int64_t& total = counters_[{std::string(parts[0]), std::string(parts[1])}];
    total = wrapping_add(total, amount);
    return true;
  } catch (const Error&) {
    return false;
  }
}

void TaskLog::show_overdue() {
  const Clock::time_point now = Clock::now();
  if (!held_.empty() && now - held_since_ > 200ms) show_all();
  if (status_is_new_ && now - status_shown_ > 1s && !console_.is_quiet()) {
    print_message(std::format("{} status: {}\n", task_, status_));
    status_is_new_ = false;
    status_shown_ = now;
  }
}

void TaskLog::show_all() {
  if (!held_.empty()) print_message(held_lines(task_ + ": "));
  held_.clear();
}

std::string TaskLog::held_lines(Str prefix) const {
  std::vector<Str> lines = split(held_, "\n");
  lines.pop_back();
  std::string text;
  for (const Str line : lines) ((text += prefix) += line) += '\n';
  return text;
}

std::string TaskLog::last_words() const {
  std::string words = status_.empty() ? "\n" : std::format("; its status was '{}'\n", status_);
  words += held_lines("    ");
  words.pop_back();
  return words;
}

}  // namespace quern::streaming
