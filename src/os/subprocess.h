#pragma once

#include <sys/types.h>

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "os/file.h"

namespace quern {

// A program and how to run it. No shell reads the arguments.
struct Command {
  // The first is the program: a path, or a name on the PATH that the child will have.
  std::vector<std::string> arguments;
  // Added to this process's environment.
  std::map<std::string, std::string> environment;
  // Empty for this process's working folder.
  std::string folder;
  // Open files of /proc/PID/ns, which the child enters in this order.
  std::vector<std::shared_ptr<const File>> namespaces;
  // Out of reach of the terminal, and so of Ctrl-C.
  bool own_session = false;
  // In a session of its own too. Signals go to its whole process group, and it is killed if the
  // thread that started it ends, even by SIGKILL.
  bool supervised = false;
};

// What a child's standard streams are joined to. A File need only last until the child has started.
struct Streams {
  struct Inherit {};
  struct Null {};
  struct Pipe {};
  using Stream = std::variant<Inherit, Null, Pipe, std::reference_wrapper<const File>>;

  Stream input;
  Stream output;
  Stream errors;
};

struct ExitStatus {
  int code = 0;    // if the process exited
  int signal = 0;  // if it was killed

  bool succeeded() const { return code == 0 && signal == 0; }
  // "exited with status 3", "was killed by signal 9 (Killed)".
  std::string describe() const;
};

// A child process. Destruction kills it, unless it has ended or is detached. Its pid is not given
// back before then, so any thread may signal it at any time, even while another waits.
class Subprocess {
 public:
  // Throws if the program cannot be started. The child gets no descriptor but its three streams.
  explicit Subprocess(const Command& command, const Streams& streams = {});
  Subprocess(Subprocess&& other) noexcept;
  ~Subprocess();

  pid_t pid() const { return pid_; }

  // Our ends of the streams that were asked for as pipes.
  File& input() { return pipe(0); }
  File& output() { return pipe(1); }
  File& errors() { return pipe(2); }
  void close_input() { pipes_[0].reset(); }

  ExitStatus wait() const;
  // Nothing while the child runs.
  std::optional<ExitStatus> try_wait() const;
  void signal(int number) const;

  // Lets the child outlive this process. The object may then only be destroyed.
  void detach() { pid_ = 0; }

 private:
  File& pipe(int stream);

  pid_t pid_ = 0;
  bool supervised_;
  std::array<std::optional<File>, 3> pipes_;
};

// Replaces this process with the command, or throws. Only a process with a single thread can enter
// a user namespace.
[[noreturn]] void become(const Command& command);

// The reading end and the writing end. `program` is for messages.
std::pair<File, File> make_pipe(const std::string& program);

// Empty if the variable is not set.
std::string environment_variable(const char* name);

// Whether it is a file that this user may run.
bool is_program(const std::filesystem::path& path);

// Where a shell with that PATH and working folder would find a program.
std::optional<std::string> find_program(
    const std::string& name, const std::string& search_path = environment_variable("PATH"),
    const std::filesystem::path& working_folder = {});

std::vector<pid_t> all_processes();

}  // namespace quern
