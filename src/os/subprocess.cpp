#include "os/subprocess.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <format>
#include <sstream>
#include <utility>

#include "base/fail.h"

namespace quern {
namespace {

std::string locate(const Command& command) {
  const std::string& name = command.arguments.at(0);
  if (name.contains('/')) return name;
  const auto path = command.environment.find("PATH");
  const auto found =
      path == command.environment.end() ? find_program(name) : find_program(name, path->second);
  if (!found) fail("cannot run {}: it is not on the PATH", name);
  return *found;
}

std::vector<std::string> whole_environment(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (!command.environment.contains(name)) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : command.environment) {
    entries.push_back(std::format("{}={}", name, value));
  }
  return entries;
}

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
  return pointers;
}

// A command with everything allocated in advance: after a fork, another thread may hold the
// allocator's lock for ever.
class Launch {
 public:
  struct Failure {
    const char* step;  // a literal, and so at the same address in parent and child
    int error;
  };

  explicit Launch(const Command& command) : command_(command) {}

  // Returns only if a step fails. A missing stream is inherited.
  Failure exec(const std::array<std::optional<File>, 3>& streams) const {
    for (const auto& space : command_.namespaces) {
      if (setns(space->descriptor(), 0) != 0) return {"enter the namespaces of", errno};
    }
    if (!command_.folder.empty() && chdir(command_.folder.c_str()) != 0) {
      return {"enter the working folder of", errno};
    }
    for (int i = 0; i < 3; ++i) {
      const auto& stream = streams[i];
      if (stream && dup2(stream->descriptor(), i) < 0) return {"connect the streams of", errno};
    }
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    if (command_.own_session || command_.supervised) setsid();
    if (command_.supervised) prctl(PR_SET_PDEATHSIG, SIGKILL);

    // Blocked and ignored signals survive exec, and few programs expect them.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);

    execve(program_.c_str(), argv_.data(), envp_.data());
    return {"run", errno};
  }

  [[noreturn]] void report(Failure failure) const {
    errno = failure.error;
    fail_errno("cannot {} {}", failure.step, command_.arguments[0]);
  }

 private:
  const Command& command_;
  std::string program_ = locate(command_);
  std::vector<std::string> environment_ = whole_environment(command_);
  std::vector<char*> argv_ = null_terminated(command_.arguments);
  std::vector<char*> envp_ = null_terminated(environment_);
};

// Above the standard descriptors, even if some are closed, so that no dup2 overwrites it.
File raised(const File& file) { return File::duplicate(file.descriptor(), file.name()); }

// Runs `body` in a child process. One that shares our memory until it execs spares us copying the
// page tables, and the faults that all our threads would take after that.
template <typename Body>
pid_t start_child(Body body, bool shares_memory) {
  alignas(16) std::array<char, 64 * 1024> stack;
  const auto enter = [](void* erased) { return (*static_cast<Body*>(erased))(); };
  const int flags = SIGCHLD | (shares_memory ? CLONE_VM | CLONE_VFORK : 0);
  return clone(enter, stack.data() + stack.size(), flags, &body);
}

std::optional<ExitStatus> status_of(pid_t pid, int options) {
  siginfo_t info{};
  while (waitid(P_PID, pid, &info, WEXITED | WNOWAIT | options) != 0) {
    if (errno != EINTR) fail_errno("cannot wait for process {}", pid);
  }
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return ExitStatus{.code = info.si_status};
  return ExitStatus{.signal = info.si_status};
}

void reap(pid_t pid) {
  while (waitpid(pid, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace

std::pair<File, File> make_pipe(const std::string& program) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) fail_errno("cannot make a pipe to {}", program);
  const File reader(ends[0], "the pipe from " + program);
  const File writer(ends[1], "the pipe to " + program);
  return {raised(reader), raised(writer)};
}

std::string ExitStatus::describe() const {
  if (signal == 0) return std::format("exited with status {}", code);
  return std::format("was killed by signal {} ({})", signal, strsignal(signal));
}

Subprocess::Subprocess(const Command& command, const Streams& streams)
    : supervised_(command.supervised) {
  const Launch launch(command);
  const std::string& program = command.arguments[0];

  const std::array wanted{streams.input, streams.output, streams.errors};
  std::array<std::optional<File>, 3> theirs;
  for (int i = 0; i < 3; ++i) {
    if (const auto* file = std::get_if<std::reference_wrapper<const File>>(&wanted[i])) {
      theirs[i] = raised(*file);
    } else if (std::holds_alternative<Streams::Null>(wanted[i])) {
      theirs[i] = raised(File(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null"));
    } else if (std::holds_alternative<Streams::Pipe>(wanted[i])) {
      std::tie(pipes_[i], theirs[i]) = make_pipe(program);
      if (i == STDIN_FILENO) std::swap(pipes_[i], theirs[i]);
    }
  }

  // A successful exec closes this pipe without a word. posix_spawn cannot enter a namespace.
  File failures(-1, "");
  {
    auto ends = make_pipe(program);
    const auto body = [&] {
      const Launch::Failure failure = launch.exec(theirs);
      std::ignore = write(ends.second.descriptor(), &failure, sizeof failure);
      return EXIT_FAILURE;
    };
    pid_ = start_child(body, supervised_);
    if (pid_ < 0) fail_errno("cannot run {}", program);
    failures = std::move(ends.first);
  }

  if (Launch::Failure failure{};
      failures.read({reinterpret_cast<char*>(&failure), sizeof failure})) {
    reap(pid_);
    launch.report(failure);
  }
}

Subprocess::Subprocess(Subprocess&& other) noexcept
    : pid_(std::exchange(other.pid_, 0)),
      supervised_(other.supervised_),
      pipes_(std::move(other.pipes_)) {}

Subprocess::~Subprocess() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  reap(pid_);
  // A subreaper inherits the rest of the group.
  while (supervised_ && waitpid(-pid_, nullptr, 0) > 0) continue;
}

File& Subprocess::pipe(int stream) {
  auto& end = pipes_[stream];
  if (!end) throw std::logic_error("the stream is not an open pipe");
  return *end;
}

ExitStatus Subprocess::wait() const { return status_of(pid_, 0).value_or(ExitStatus{}); }

std::optional<ExitStatus> Subprocess::try_wait() const { return status_of(pid_, WNOHANG); }

void Subprocess::signal(int number) const {
  if (pid_ != 0) kill(supervised_ ? -pid_ : pid_, number);
}

void become(const Command& command) {
  const Launch launch(command);
  launch.report(launch.exec({}));
}

bool is_program(const std::filesystem::path& path) {
  return access(path.c_str(), X_OK) == 0 && is_regular_file(path);
}

std::optional<std::string> find_program(const std::string& name, const std::string& search_path,
                                        const std::filesystem::path& working_folder) {
  const std::string usual = search_path.empty() ? "/usr/bin:/bin" : search_path;
  std::istringstream folders(name.contains('/') ? "." : usual);
  for (std::string folder; std::getline(folders, folder, ':');) {
    const auto candidate = working_folder / folder / name;
    if (is_program(candidate)) return absolute(candidate);
  }
  return std::nullopt;
}

std::vector<pid_t> all_processes() {
  std::vector<pid_t> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const std::string name = entry.path().filename();
    if (pid_t pid = 0; std::from_chars(name.data(), name.data() + name.size(), pid))
      found.push_back(pid);
  }
  return found;
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace quern
