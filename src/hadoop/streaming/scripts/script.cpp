#include "hadoop/streaming/scripts/script.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <format>

#include "base/fail.h"
#include "base/units.h"
#include "hadoop/streaming/scripts/feeder.h"
#include "hadoop/streaming/scripts/supervisor.h"

namespace quern::streaming {
namespace {

using namespace std::chrono_literals;

// What fits in Hadoop's buffer and pipe. A script that leaves more unread fails there.
constexpr uint64_t kMostUnread = 192 * kKiB;

constexpr std::chrono::milliseconds kTick = 100ms;

Command command_of(const Script& script, const Attempt& attempt) {
  Command command = attempt.place;
  command.arguments = script.words;
  command.supervised = true;
  command.environment[Supervisor::watchdog().mark()] = "1";
  return command;
}

// Returns the number of bytes read: 0 at the end, and -1 if there are none yet.
ssize_t read_into(LineParser& parser, const File& pipe) {
  const std::span<char> room = parser.room();
  const ssize_t count = read(pipe.descriptor(), room.data(), room.size());
  if (count < 0 && errno != EAGAIN) fail_errno("cannot read {}", pipe.name());
  if (count > 0) parser.parse(count);
  return count;
}

class RunningScript {
 public:
  RunningScript(const Script& script, PairSource& source, PairSink& sink, TaskLog& log,
                const Attempt& attempt)
      : script_(script),
        log_(log),
        output_(script.output, sink),
        errors_({}, log),
        feeder_(source, script.input),
        child_(command_of(script, attempt),
               {feeder_.reading_end(), Streams::Pipe{}, Streams::Pipe{}}),
        watch_(Supervisor::watchdog(), child_.pid()),
        exit_(static_cast<int>(syscall(SYS_pidfd_open, child_.pid(), 0)), script.typed) {
    if (exit_.descriptor() < 0) fail_errno("cannot watch {}", script.typed);
    enlarge_pipe(child_.output());
    fcntl(child_.errors().descriptor(), F_SETFL, O_NONBLOCK);
  }

  // What was wrong with the run, or nothing.
  std::string finish() {
    const bool is_in_time = serve();
    child_.signal(SIGKILL);
    const ExitStatus status = child_.wait();
    while (read_into(errors_, child_.errors()) > 0) Supervisor::throw_if_stopped();
    errors_.finish();
    output_.finish();
    const uint64_t unread = feeder_.finish(kMostUnread);

    if (!is_in_time) {
      return std::format(
          "neither read nor wrote for {} ms; have it print a status, or raise "
          "mapreduce.task.timeout",
          script_.timeout.count());
    }
    if (is_failure(status)) return status.describe();
    if (unread <= kMostUnread || script_.may_stop_reading) return "";
    return "ended without reading all of its input, which on Hadoop is a broken pipe; have it "
           "read to the end, as `sed -n 1,10p` does and `head` does not";
  }

 private:
  bool is_failure(ExitStatus status) const {
    return !status.succeeded() && !script_.may_exit_nonzero;
  }

  // Reads until the script has exited and its output has ended. False if it times out first.
  bool serve() {
    std::array<pollfd, 4> watched{{{child_.output().descriptor(), POLLIN},
                                   {child_.errors().descriptor(), POLLIN},
                                   {exit_.descriptor(), POLLIN},
                                   {Supervisor::stop_descriptor(), POLLIN}}};
    auto& [output, errors, exit, stop] = watched;
    // Ticks are counted, and not the clock's time, so that Ctrl-Z is no cause for a time-out.
    std::chrono::milliseconds idle{0};
    uint64_t pulse = 0;
    while (output.fd >= 0 || exit.fd >= 0) {
      const int ready = poll(watched.data(), watched.size(), kTick.count());
      Supervisor::throw_if_stopped();
      if (ready < 0) continue;
      if (output.revents != 0 && read_into(output_, child_.output()) == 0) output.fd = -1;
      if (errors.revents != 0 && read_into(errors_, child_.errors()) == 0) errors.fd = -1;
      if (exit.revents != 0) {
        if (is_failure(child_.wait())) break;
        exit.fd = -1;
      }
      log_.show_overdue();
      const bool is_idle = ready == 0 && std::exchange(pulse, feeder_.pulse()) == feeder_.pulse();
      idle = is_idle ? idle + kTick : 0ms;
      if (script_.timeout > 0ms && idle >= script_.timeout) return false;
    }
    return true;
  }

  const Script& script_;
  TaskLog& log_;
  LineParser output_;
  LineParser errors_;
  Feeder feeder_;
  Subprocess child_;
  Watchdog::Watch watch_;
  File exit_;  // readable once the child has exited
};

}  // namespace

std::vector<std::string> split_command(Str command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char byte : command) {
    const bool is_quote = quote == 0 ? byte == '\'' || byte == '"' : byte == quote;
    if (is_quote) quote = quote == 0 ? byte : '\0';
    if (is_quote || (quote == 0 && byte == ' ')) {
      words.emplace_back();
    } else {
      words.back() += byte;
    }
  }
  std::erase(words, "");
  return words;
}

void run_script(const Script& script, PairSource& source, PairSink& sink, Attempt& attempt,
                Console& console) {
  TaskLog log(attempt.task, script.reporter_prefix, attempt.counters, console);
  const std::string fault = RunningScript(script, source, sink, log, attempt).finish();
  if (!fault.empty()) fail("the {} `{}` {}{}", script.role, script.typed, fault, log.last_words());
  log.show_all();
}

}  // namespace quern::streaming
