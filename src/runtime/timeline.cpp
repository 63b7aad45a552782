#include "runtime/timeline.h"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

namespace quern {

uint64_t microseconds_now() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

void Timeline::enter(const std::string& stage) {
  if (!is_kept_) return;
  const std::lock_guard lock(mutex_);
  current_ = std::ranges::find(stages_, stage, &StageLog::name) - stages_.begin();
  if (current_ == stages_.size()) stages_.push_back({stage});
}

void Timeline::add(TaskSpan span) {
  if (!is_kept_) return;
  const std::lock_guard lock(mutex_);
  span.end = std::max(span.begin, span.end);  // the clock may have been set back
  stages_.at(current_).spans.push_back(std::move(span));
}

void Timeline::add_partitions(std::vector<uint64_t> sizes) {
  if (!is_kept_) return;
  const std::lock_guard lock(mutex_);
  std::vector<uint64_t>& known = stages_.at(current_).partitions;
  if (std::reduce(sizes.begin(), sizes.end()) >= std::reduce(known.begin(), known.end())) {
    known = std::move(sizes);
  }
}

void Timeline::add_spilled(uint64_t bytes) {
  if (!is_kept_) return;
  const std::lock_guard lock(mutex_);
  stages_.at(current_).spilled_bytes += bytes;
}

std::vector<StageLog> Timeline::stages() const {
  std::vector<StageLog> busy = stages_;
  std::erase_if(busy, [](const StageLog& stage) { return stage.spans.empty(); });
  return busy;
}

// Ever more tasks share a span, so that their number grows only with the logarithm.
void Timeline::Lane::end_task(const char* name, uint64_t bytes) {
  constexpr uint64_t kSingleTasks = 128;
  if (!timeline_.is_kept_) return;
  if (spans_.empty() || spans_.back().name != name || spans_.back().tasks > tasks_ / kSingleTasks) {
    spans_.push_back({.name = name, .begin = last_end_, .tasks = 0});
  }
  TaskSpan& span = spans_.back();
  span.end = last_end_ = microseconds_now();
  span.bytes += bytes;
  ++span.tasks;
  ++tasks_;
}

void Timeline::Lane::finish() {
  for (TaskSpan& span : std::exchange(spans_, {})) timeline_.add(std::move(span));
}

}  // namespace quern
