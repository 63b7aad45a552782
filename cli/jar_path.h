#pragma once

#include <string>

namespace quern {

// Where this copy of the command has build.jar: beside it in a build folder, or else where an
// installation puts it.
std::string jar_of_command();

}  // namespace quern
