#include "hadoop/streaming/scripts/watchdog.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <format>
#include <set>

#include "base/fail.h"
#include "os/subprocess.h"
#include "os/text_file.h"
#include "runtime/timeline.h"

namespace quern::streaming {
namespace {

constexpr std::string_view kMarkPrefix = "QUERN_JOB_";
constexpr const char* kWatchdogName = "script-watchdog";  // so that `killall quern` misses it

// Returns once the job's process has gone.
std::set<pid_t> sessions_left() {
  std::set<pid_t> sessions;
  for (pid_t change = 0; read(STDIN_FILENO, &change, sizeof change) == sizeof change;) {
    if (change > 0) {
      sessions.insert(change);
    } else {
      sessions.erase(-change);
    }
  }
  return sessions;
}

void kill_descendants(const std::set<pid_t>& sessions, const std::string& mark) {
  const auto is_descendant = [&](pid_t pid) {
    return sessions.contains(getsid(pid)) ||
           cluster::read_text(std::format("/proc/{}/environ", pid)).contains(mark + '=');
  };
  // A process may start another between being found and being killed.
  std::set<pid_t> killed;
  for (bool found = true; found;) {
    found = false;
    for (const pid_t pid : all_processes()) {
      if (killed.contains(pid) || !is_descendant(pid)) continue;
      kill(pid, SIGKILL);
      killed.insert(pid);
      found = true;
    }
  }
}

}  // namespace

// A fork or an exec would slow a small job by a tenth. So the watchdog starts as cheaply as a
// thread, in the job's memory, and runs this program anew when the job dies or has lasted a second.
// It cannot stay, since the OOM killer ends all who share their memory. Until then it also shares
// the thread-local variables, and so makes only bare system calls.
[[gnu::no_sanitize_address]] int Watchdog::start(void* erased) {
  const auto& self = *static_cast<const Watchdog*>(erased);
  syscall(SYS_setsid);  // out of reach of a signal to the job's process group
  syscall(SYS_prctl, PR_SET_NAME, kWatchdogName);
  // It must not keep its own pipe open, nor one that the job prints to.
  syscall(SYS_dup3, self.pipe_.first.descriptor(), STDIN_FILENO, 0);
  syscall(SYS_close, self.pipe_.second.descriptor());
  syscall(SYS_close_range, STDIN_FILENO + 1, ~0U, 0);

  pollfd hang_up{STDIN_FILENO, 0, 0};
  timespec patience{.tv_sec = 1};
  syscall(SYS_ppoll, &hang_up, 1, &patience, nullptr, 0);
  const char* const arguments[] = {kWatchdogName, "streaming", kOption, self.mark_.c_str(),
                                   nullptr};
  return static_cast<int>(syscall(SYS_execve, "/proc/self/exe", arguments, environ));
}

void Watchdog::keep_watch(const std::string& mark) {
  // Any other text might be in the environment of processes that are not a job's.
  if (!mark.starts_with(kMarkPrefix)) fail<UsageError>("there is no option {}", kOption);
  prctl(PR_SET_NAME, kWatchdogName);
  kill_descendants(sessions_left(), mark);
}

Watchdog::Watchdog()
    : mark_(std::format("{}{}_{}", kMarkPrefix, getpid(), microseconds_now())),
      pipe_(make_pipe("the watchdog")) {
  // If somebody kills the watchdog, the job goes on: the pipe has a reader, and a write never
  // waits.
  fcntl(pipe_.second.descriptor(), F_SETFL, O_NONBLOCK);
  pid_ = clone(start, stack_.data() + stack_.size(), CLONE_VM | SIGCHLD, this);
  if (pid_ < 0) fail_errno("cannot start the job");
}

Watchdog::~Watchdog() {
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Watchdog::tell(pid_t change) const {
  std::ignore = write(pipe_.second.descriptor(), &change, sizeof change);
}

Watchdog::Watch::Watch(const Watchdog& watchdog, pid_t session)
    : watchdog_(watchdog), session_(session) {
  watchdog_.tell(session_);
}

Watchdog::Watch::~Watch() { watchdog_.tell(-session_); }

}  // namespace quern::streaming
