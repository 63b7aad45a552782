#include "hadoop/streaming/console.h"

#include "runtime/progress.h"

namespace quern::streaming {

void Console::warn(const std::string& warning) {
  const std::lock_guard lock(mutex_);
  if (warnings_.insert(warning).second)
    print_message("quern streaming: warning: " + warning + '\n');
}

}  // namespace quern::streaming
