#pragma once

#include <sys/types.h>

#include <exception>
#include <set>

#include "base/fail.h"
#include "hadoop/streaming/scripts/watchdog.h"
#include "os/file.h"

namespace quern::streaming {

// Ends a task because the job is ending for some other reason.
class Stopped : public Interruption {};

// Sees to it that a job leaves nothing behind. While it lives, the signals of OnFatalSignal only
// stop the tasks, so that everything is cleaned up by unwinding; a second such signal is fatal at
// once. Its destruction kills the processes that scripts have left, and then lets the signal take
// effect. A process has one at a time.
class Supervisor {
 public:
  Supervisor();
  Supervisor(const Supervisor&) = delete;
  ~Supervisor();

  // These are thread-safe.
  static void stop();
  static void throw_if_stopped();
  // Becomes readable, and stays so, once the job is stopped.
  static int stop_descriptor();
  static const Watchdog& watchdog();

 private:
  File event_;
  std::set<pid_t> inherited_children_;  // a shell that became this process may have had some
};

}  // namespace quern::streaming
