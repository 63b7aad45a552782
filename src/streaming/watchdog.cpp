#include "streaming/watchdog.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <format>
#include <set>

#include "base/fail.h"
#include "base/timeline.h"
#include "cluster/text_file.h"
#include "io/subprocess.h"

namespace quern::streaming {
namespace {

// Returns once the job's process has gone.
std::set<pid_t> sessions_left(int socket) {
  std::set<pid_t> sessions;
  for (pid_t change = 0; recv(socket, &change, sizeof change, MSG_WAITALL) == sizeof change;) {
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

[[noreturn]] void keep_watch(int socket, const std::string& mark) noexcept {
  // Neither a signal to the job's process group nor `killall quern` may reach it.
  setsid();
  prctl(PR_SET_NAME, "script-watchdog");
  // It must not hold the other end of the socket open, nor a pipe that the job writes to.
  dup2(socket, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);
  kill_descendants(sessions_left(STDIN_FILENO), mark);
  _exit(0);
}

}  // namespace

Watchdog::Watchdog() : mark_(std::format("QUERN_JOB_{}_{}", getpid(), microseconds_now())) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    fail_errno("cannot start the job");
  }
  socket_ = File(ends[0], "the socket to the watchdog");
  const File theirs(ends[1], "the socket from the job");
  pid_ = fork();
  if (pid_ < 0) fail_errno("cannot start the job");
  if (pid_ == 0) keep_watch(theirs.descriptor(), mark_);
}

Watchdog::~Watchdog() {
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

// If somebody has killed the watchdog, the job goes on without it.
void Watchdog::tell(pid_t change) const {
  send(socket_.descriptor(), &change, sizeof change, MSG_NOSIGNAL);
}

Watchdog::Watch::Watch(const Watchdog& watchdog, pid_t session)
    : watchdog_(watchdog), session_(session) {
  watchdog_.tell(session_);
}

Watchdog::Watch::~Watch() { watchdog_.tell(-session_); }

}  // namespace quern::streaming
