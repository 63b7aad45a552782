#pragma once

#include <quern/types.h>

#include <mutex>
#include <set>
#include <string>

namespace quern::streaming {

// What the tasks of a job may tell the user. Thread-safe.
class Console {
 public:
  explicit Console(bool quiet) : quiet_(quiet) {}

  bool is_quiet() const { return quiet_; }

  // Each warning is given once, however many tasks have cause for it.
  void warn(const std::string& warning);

 private:
  bool quiet_;
  std::mutex mutex_;
  std::set<std::string> warnings_;
};

}  // namespace quern::streaming
