#include "hadoop/driver.h"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

// What the signal handler needs to know of the process.
std::atomic<pid_t> driver_pid{0};
std::atomic<int> driver_input{-1};
std::atomic<int> driver_output{-1};

void let_driver_clean_up() {
  close(driver_input);
  close(driver_output);  // it may be waiting to send a reply
  waitpid(driver_pid, nullptr, 0);
}

std::string find_jar() {
  const std::string chosen = environment_variable("QUERN_JAR");
  std::string path = chosen.empty() ? QUERN_JAR_PATH : chosen;
  if (!std::filesystem::exists(path)) {
    fail("{} is missing; install a JDK and Maven and run `make`, or name the jar in QUERN_JAR",
         path);
  }
  return path;
}

Command driver_command(const Hadoop& hadoop) {
  Command command = hadoop.command({"jar", find_jar(), "quern.Driver"});
  command.own_session = true;  // it has to outlive a Ctrl-C
  return command;
}

}  // namespace

Driver::Driver(const Hadoop& hadoop, const std::string& temp_folder)
    : log_(File::temporary(temp_folder)),
      process_(driver_command(hadoop), {Streams::Pipe{}, Streams::Pipe{}, log_}),
      channel_(process_.output(), process_.input()) {
  driver_pid = process_.pid();
  driver_input = process_.input().descriptor();
  driver_output = process_.output().descriptor();
  wait_for_clean_up_.set(let_driver_clean_up);

  // A site's launch script may print lines of its own first.
  const std::string greeting = "quern driver ready\n";
  for (std::string heard; !heard.ends_with(greeting);) {
    char byte = 0;
    if (process_.output().read({&byte, 1}) == 0) fail_with_log();
    heard += byte;
  }
}

Driver::~Driver() {
  process_.close_input();
  driver_input = -1;
  process_.wait();
}

std::string Driver::make_scratch(const std::string& path) {
  return channel_.ask({"make-scratch", path}).at(0);
}

void Driver::fail_with_log() {
  const ExitStatus status = process_.wait();
  const auto size = static_cast<uint64_t>(log_.status().st_size);
  std::string tail(std::min(size, 4 * kKiB), '\0');
  log_.read_at(size - tail.size(), tail);
  fail("Hadoop's client {}:\n{}", status.describe(), tail);
}

}  // namespace quern
