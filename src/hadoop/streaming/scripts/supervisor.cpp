#include "hadoop/streaming/scripts/supervisor.h"

#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <optional>

#include "base/fail.h"
#include "os/fatal_signals.h"
#include "os/subprocess.h"

namespace quern::streaming {
namespace {

std::atomic<int> event{-1};
std::atomic<bool> stopped{false};
std::atomic<int> received_signal{0};
std::optional<Watchdog> job_watchdog;

void on_fatal_signal(int signal) {
  received_signal = signal;
  Supervisor::stop();
}

bool has_child(idtype_t kind, pid_t pid) {
  siginfo_t unused;
  return waitid(kind, pid, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
}

std::set<pid_t> children() {
  std::set<pid_t> found;
  if (!has_child(P_ALL, 0)) return found;
  for (const pid_t pid : all_processes()) {
    if (has_child(P_PID, pid)) found.insert(pid);
  }
  return found;
}

}  // namespace

Supervisor::Supervisor()
    : event_(eventfd(0, EFD_CLOEXEC), "an event"), inherited_children_(children()) {
  if (event_.descriptor() < 0) fail_errno("cannot start the job");
  event = event_.descriptor();
  stopped = false;
  std::signal(SIGCHLD, SIG_DFL);  // if it were ignored, exit statuses would be lost
  job_watchdog.emplace();
  // Orphans become our children, even those that have left their task's process group.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  replace_fatal_handlers(SIG_DFL, on_fatal_signal, true);
}

Supervisor::~Supervisor() {
  job_watchdog.reset();
  for (bool killed = true; killed;) {
    killed = false;
    for (const pid_t orphan : children()) {
      if (inherited_children_.contains(orphan) || kill(orphan, SIGKILL) != 0) continue;
      waitpid(orphan, nullptr, 0);
      killed = true;  // and so its own children are now ours
    }
  }
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  replace_fatal_handlers(on_fatal_signal, SIG_DFL);
  if (received_signal != 0) raise(received_signal);
}

void Supervisor::stop() {
  stopped = true;
  eventfd_write(event, 1);
}

void Supervisor::throw_if_stopped() {
  if (stopped) throw Stopped();
}

int Supervisor::stop_descriptor() { return event; }

const Watchdog& Supervisor::watchdog() { return job_watchdog.value(); }

}  // namespace quern::streaming
