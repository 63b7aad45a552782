#pragma once

#include <sys/types.h>

#include <array>
#include <string>

#include "os/file.h"

namespace quern::streaming {

// A process that waits for this one to die without cleaning up, as after SIGKILL, and then kills
// what the scripts have started. It knows a process by its session or, if it has left that, by a
// variable that it has inherited.
class Watchdog {
 public:
  // `quern streaming`, given this option and the mark, must call `keep_watch`.
  static constexpr const char* kOption = "--watchdog";
  static void keep_watch(const std::string& mark);

  Watchdog();
  Watchdog(const Watchdog&) = delete;
  ~Watchdog();

  // The name of the variable that a script must be given.
  const std::string& mark() const { return mark_; }

  // Has the session of a script watched while it lives. It must end before the script is reaped,
  // since the pid may then be used again. Thread-safe.
  class Watch {
   public:
    Watch(const Watchdog& watchdog, pid_t session);
    Watch(const Watch&) = delete;
    ~Watch();

   private:
    const Watchdog& watchdog_;
    pid_t session_;
  };

 private:
  static int start(void* erased);

  // Adds a session, or removes one if it is negative.
  void tell(pid_t change) const;

  std::string mark_;
  std::pair<File, File> pipe_;
  alignas(16) std::array<char, size_t{64} * 1024> stack_;
  pid_t pid_ = 0;
};

}  // namespace quern::streaming
