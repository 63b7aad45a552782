#pragma once

#include <chrono>

#include "hadoop/streaming/scripts/line_parser.h"
#include "hadoop/streaming/scripts/task_log.h"
#include "os/subprocess.h"

namespace quern::streaming {

// A mapper, combiner or reducer that is a command.
struct Script {
  std::string role;  // "mapper"
  std::string typed;
  std::vector<std::string> words;
  LineFormat input;
  LineSplit output;

  std::chrono::milliseconds timeout{0};  // 0 for never
  bool may_exit_nonzero = false;
  bool may_stop_reading = false;
  std::string reporter_prefix;
};

// One try at a task.
struct Attempt {
  std::string task;  // "map 3"
  Command place;     // the folder and the environment, without arguments
  Counters counters;
};

// Cuts a command into words as Hadoop does: at spaces, and at every opening or closing quote.
std::vector<std::string> split_command(Str command);

// Runs the script once, with `source` on its standard input and `sink` on its standard output.
// `source` is read by another thread. A failure is an Error with the script's last words. However
// this ends, the script's process group has ended.
void run_script(const Script& script, PairSource& source, PairSink& sink, Attempt& attempt,
                Console& console);

}  // namespace quern::streaming
