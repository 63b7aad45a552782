#include "hadoop/backend/driver.h"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>

#include "base/fail.h"
#include "base/units.h"
#include "hadoop/backend/protocol.h"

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

std::string find_jar(const Settings& settings) {
  const std::string chosen = environment_variable("QUERN_JAR");
  std::string path =
      chosen.empty() ? std::filesystem::path(settings.jar).lexically_normal().string() : chosen;
  if (!std::filesystem::exists(path)) {
    fail(
        "{} is missing; install a JDK and Maven and run `make` (in CMake, the target quern_jar), "
        "or name the jar in QUERN_JAR",
        path);
  }
  return path;
}

Command driver_command(const Hadoop& hadoop, const Settings& settings) {
  Command command = hadoop.command({"jar", find_jar(settings), "quern.Driver"});
  command.own_session = true;  // it has to outlive a Ctrl-C
  return command;
}

}  // namespace

struct Driver::Child {
  Child(const Hadoop& hadoop, const Settings& settings)
      : log(File::temporary(settings.temp_folder)),
        process(driver_command(hadoop, settings), {Streams::Pipe{}, Streams::Pipe{}, log}) {
    driver_pid = process.pid();
    driver_input = process.input().descriptor();
    driver_output = process.output().descriptor();
    wait_for_clean_up.set(let_driver_clean_up);
  }

  File log;
  Subprocess process;
  OnFatalSignal wait_for_clean_up;
};

Driver::Driver(const Settings& settings) {
  if (!client_bundle().empty()) {
    channel_.emplace(from_parent_.emplace(kFromShim, "the pipe from Hadoop"),
                     to_parent_.emplace(kToShim, "the pipe to Hadoop"));
    return;
  }
  const Hadoop hadoop = find_hadoop();
  description_ = hadoop.description;
  child_ = std::make_unique<Child>(hadoop, settings);
  channel_.emplace(child_->process.output(), child_->process.input());

  // A site's launch script may print lines of its own first.
  const std::string greeting = "quern driver ready\n";
  for (std::string heard; !heard.ends_with(greeting);) {
    char byte = 0;
    if (child_->process.output().read({&byte, 1}) == 0) fail_with_log();
    heard += byte;
  }
}

Driver::~Driver() {
  if (!child_) return;
  child_->process.close_input();
  driver_input = -1;
  child_->process.wait();
}

std::string Driver::make_scratch(const std::string& path) {
  return channel().ask({"make-scratch", path}).at(0);
}

void Driver::fail_with_log() {
  if (!child_) fail("Hadoop's client has ended");
  const ExitStatus status = child_->process.wait();
  const auto size = static_cast<uint64_t>(child_->log.status().st_size);
  std::string tail(std::min(size, 4 * kKiB), '\0');
  child_->log.read_at(size - tail.size(), tail);
  fail("Hadoop's client {}:\n{}", status.describe(), tail);
}

}  // namespace quern
