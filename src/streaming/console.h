#pragma once

#include <quern/types.h>

#include <mutex>
#include <set>
#include <string>

#include "base/progress.h"

namespace quern::streaming {

// Standard error, shared by quern and the scripts. Thread-safe.
class Console {
 public:
  explicit Console(bool quiet);

  bool is_quiet() const { return quiet_; }
  Progress& progress() { return progress_; }

  // Whole lines, which stay together.
  void print(Str lines);

  // Each warning is given once, however many tasks have cause for it.
  void warn(const std::string& warning);

 private:
  bool quiet_;
  Progress progress_;
  std::mutex mutex_;
  std::set<std::string> warnings_;
};

}  // namespace quern::streaming
