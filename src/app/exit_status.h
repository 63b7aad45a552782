#pragma once

#include <functional>
#include <string>

namespace quern {

// Runs a command, as the owner of the process. An exception becomes a message under the program's
// name, and an exit status.
int exit_status_of(const std::string& program, std::function_ref<int()> command);

}  // namespace quern
