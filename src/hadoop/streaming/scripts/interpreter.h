#pragma once

#include <quern/types.h>

#include <filesystem>
#include <string>

// What a program needs in order to start. If that is missing, the system says only that a file was
// not found, and says so only when a task runs the program.

namespace quern::streaming {

// Whether the file starts with #!.
bool has_shebang(const std::filesystem::path& file);

// Whether it is neither a binary nor such a file. Hadoop then gives it to sh.
bool needs_shell(const std::filesystem::path& program);

// Throws an Error that calls the program `name`, if its #! line cannot work in a task
// that has this working folder and this PATH.
void check_interpreter(const std::filesystem::path& program, Str name,
                       const std::filesystem::path& folder, const std::string& search_path);

}  // namespace quern::streaming
