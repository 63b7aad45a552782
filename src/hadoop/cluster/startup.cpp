#include "hadoop/cluster/startup.h"

#include <chrono>
#include <csignal>
#include <format>

#include "base/fail.h"
#include "hadoop/cluster/members.h"
#include "os/subprocess.h"
#include "os/text_file.h"

namespace quern::cluster {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kPatience{180};

// Holds back the signals that would end this process with the daemons half started.
class Interruptions {
 public:
  Interruptions() {
    sigemptyset(&signals_);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals_, signal);
    pthread_sigmask(SIG_BLOCK, &signals_, &earlier_mask_);
  }
  ~Interruptions() { pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr); }

  // Sleeps a moment, and throws if one of the signals has come.
  void pause() const {
    constexpr timespec kMoment{.tv_nsec = 100'000'000};
    if (sigtimedwait(&signals_, nullptr, &kMoment) > 0) fail("the start was interrupted");
  }

 private:
  sigset_t signals_;
  sigset_t earlier_mask_;
};

Command command_of(const Folder& folder, const Daemon& daemon) {
  const std::string properties =
      std::format("-Dhadoop.tmp.dir={} -Dyarn.log.dir={} -Djava.io.tmpdir={}", daemon.data.string(),
                  (folder.logs() / daemon.name).string(), folder.temp().string());
  // The user's own settings are meant for clients.
  return {.arguments = {folder.launcher(), "org.apache.hadoop." + daemon.main_class},
          .environment = {{"HADOOP_OPTS", properties},
                          {"HADOOP_CLIENT_OPTS", ""},
                          {"HADOOP_CLASSPATH", ""}},
          .folder = folder.root()};
}

Subprocess run_with_log(const Command& command, const std::filesystem::path& path) {
  const File log = File::create(path);
  return Subprocess(command, {Streams::Null{}, log, log});
}

// Daemons on their way up. Destruction kills them unless they are released.
class Startup {
 public:
  explicit Startup(const Folder& folder) : folder_(folder) {}

  void launch_and_wait(const std::vector<Daemon>& daemons) {
    for (const Daemon& daemon : daemons) {
      Command command = command_of(folder_, daemon);
      command.environment.merge(mark_of_daemon(folder_, daemon.name));
      command.own_session = true;
      processes_.emplace(daemon.name, run_with_log(command, folder_.log(daemon.name)));
    }
    for (const Daemon& daemon : daemons) wait_for(daemon);
  }

  void release() {
    for (auto& [name, process] : processes_) process.detach();
  }

 private:
  // The log is asked, and not a port, which another Hadoop on this host could be answering.
  void wait_for(const Daemon& daemon) const {
    const auto deadline = Clock::now() + kPatience;
    while (!read_text(folder_.log(daemon.name)).contains(daemon.ready_line)) {
      if (Clock::now() > deadline) {
        give_up(daemon.name, std::format("is not ready after {} s", kPatience.count()));
      }
      interruptions_.pause();
      for (const auto& [name, process] : processes_) {
        if (const auto status = process.try_wait()) give_up(name, status->describe());
      }
    }
  }

  [[noreturn]] void give_up(const std::string& name, const std::string& cause) const {
    fail("the cluster did not start: {} {}. {}", name, cause, end_of_log(folder_.log(name)));
  }

  const Folder& folder_;
  Interruptions interruptions_;
  std::map<std::string, Subprocess> processes_;
};

}  // namespace

void format_name_node(const Folder& folder) {
  Command command = command_of(folder, name_node(folder));
  command.arguments.insert(command.arguments.end(), {"-format", "-nonInteractive"});
  const auto log = folder.log("format");
  const ExitStatus status = run_with_log(command, log).wait();
  if (!status.succeeded()) {
    fail("cannot format HDFS: namenode {}. {}", status.describe(), end_of_log(log));
  }
}

void start_daemons(const Folder& folder, const Topology& topology) {
  Startup startup(folder);
  try {
    startup.launch_and_wait(leading_daemons(folder, topology));
    startup.launch_and_wait(following_daemons(folder, topology));
  } catch (...) {
    kill_members(folder);  // what the daemons have started, too
    throw;
  }
  startup.release();
}

}  // namespace quern::cluster
