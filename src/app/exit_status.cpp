#include "app/exit_status.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <format>
#include <new>

#include "base/fail.h"
#include "os/file.h"
#include "runtime/runtime.h"

namespace quern {

namespace {

// A file that took the number of a closed standard stream would get what is meant for the stream.
// Standard input and output are opened the wrong way round, so that using them still fails.
void occupy_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    open("/dev/null", descriptor == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
  }
}

// Never throws, even if standard error is full.
void complain(const std::string& program, std::string_view message) {
  std::fputs(std::format("{}: {}\n", program, message).c_str(), stderr);
}

}  // namespace

int exit_status_of(const std::string& program, std::function_ref<int()> command) {
  occupy_standard_descriptors();
  Runtime runtime{.owns_process = true};
  const Runtime::Scope scope(runtime);
  try {
    const int status = command();
    if (std::fflush(stdout) != 0) fail_errno("cannot write standard output");
    return status;
  } catch (const ClosedPipe&) {
    return 128 + SIGPIPE;  // what a shell reports when the signal is not ignored
  } catch (const UsageError& error) {
    complain(program, std::format("{}\nTry '{} --help'.", error.what(), program));
    return 2;
  } catch (const std::bad_alloc&) {
    complain(program, "out of memory; try a smaller --memory");
  } catch (const std::exception& error) {
    complain(program, error.what());
  } catch (...) {
    complain(program, "the job threw something that is not a std::exception");
  }
  return 1;
}

}  // namespace quern
