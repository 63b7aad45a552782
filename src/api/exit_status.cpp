#include "api/exit_status.h"

#include <fmt/core.h>
#include <quern/error.h>

#include <csignal>
#include <new>

#include "io/file.h"

namespace quern {

int exit_status_of(const std::string& program, const std::function<int()>& command) {
  try {
    return command();
  } catch (const ClosedPipe&) {
    return 128 + SIGPIPE;  // what a shell reports when the signal is not ignored
  } catch (const UsageError& error) {
    fmt::print(stderr, "{0}: {1}\nTry '{0} --help'.\n", program, error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    fmt::print(stderr, "{}: out of memory; try a smaller --memory\n", program);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", program, error.what());
  }
  return 1;
}

}  // namespace quern
