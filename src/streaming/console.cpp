#include "streaming/console.h"

#include <unistd.h>

#include <cstdio>

namespace quern::streaming {

Console::Console(bool quiet) : quiet_(quiet), progress_(!quiet && isatty(STDERR_FILENO) != 0) {}

void Console::print(Str lines) {
  if (lines.empty()) return;
  progress_.hide();
  std::fwrite(lines.data(), 1, lines.size(), stderr);
}

void Console::warn(const std::string& warning) {
  const std::lock_guard lock(mutex_);
  if (warnings_.insert(warning).second) print("quern streaming: warning: " + warning + '\n');
}

}  // namespace quern::streaming
