#pragma once

#include <chrono>
#include <map>

#include "hadoop/streaming/console.h"
#include "hadoop/streaming/keys/pairs.h"

namespace quern::streaming {

// By group and name.
using Counters = std::map<std::pair<std::string, std::string>, int64_t>;

// Takes a command's standard error, as whole lines in the keys. `reporter:` lines add to counters
// or set the status. The others are shown under the task's name, after a moment's delay: so if the
// command fails, its last words can go into the message and are not mixed with those of others.
class TaskLog : public PairSink {
 public:
  TaskLog(std::string task, std::string prefix, Counters& counters, Console& console)
      : task_(std::move(task)),
        prefix_(std::move(prefix)),
        counters_(counters),
        console_(console) {}

  void push(Pairs lines) override;

  // Shows what has waited long enough, or all.
  void show_overdue();
  void show_all();

  // The status and what has not been shown, to follow a message. May be empty.
  std::string last_words() const;

 private:
  using Clock = std::chrono::steady_clock;

  bool take_report(Str report);
  std::string held_lines(Str prefix) const;

  std::string task_;
  std::string prefix_;
  Counters& counters_;
  Console& console_;
  std::string held_;
  Clock::time_point held_since_;
  std::string status_;
  bool status_is_new_ = false;
  Clock::time_point status_shown_;
};

}  // namespace quern::streaming
