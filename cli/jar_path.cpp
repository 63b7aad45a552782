#include "jar_path.h"

#include <filesystem>

namespace quern {

std::string jar_of_command() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  const fs::path installed = (folder / QUERN_JAR_FROM_COMMAND).lexically_normal();
  return fs::exists(installed, ignored) && !fs::exists(folder / "build.jar", ignored)
             ? installed
             : folder / "build.jar";
}

}  // namespace quern
