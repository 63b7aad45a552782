#include "hadoop/streaming/scripts/interpreter.h"

#include <unistd.h>

#include "base/fail.h"
#include "hadoop/streaming/java_text.h"
#include "os/subprocess.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestShebang = 256;  // Linux reads no more

// A binary may be run without being readable.
bool is_readable(const fs::path& path) { return access(path.c_str(), R_OK) == 0; }

std::string first_line(const fs::path& path) {
  std::string head(kLongestShebang, '\0');
  head.resize(File::open(path).read(head));
  return head.substr(0, head.find('\n'));
}

// The program that `#!/usr/bin/env ARGUMENT` runs. Empty if options make that hard to tell.
Str program_of_env(Str argument) {
  if (argument.starts_with("-S")) {
    const std::vector<Str> words = tokens(argument.substr(2));
    argument = words.empty() ? "" : words[0];
  }
  const bool is_plain =
      !argument.starts_with('-') && argument.find_first_of("=$'\"\\") == Str::npos;
  return is_plain ? argument : "";
}

}  // namespace

bool has_shebang(const fs::path& file) { return first_line(file).starts_with("#!"); }

bool needs_shell(const fs::path& program) {
  return is_readable(program) && !has_shebang(program) &&
         !first_line(program).starts_with("\177ELF");
}

void check_interpreter(const fs::path& program, Str name, const fs::path& folder,
                       const std::string& search_path) {
  if (!is_readable(program)) return;
  const std::string line = first_line(program);
  // Such a file is given to sh, which suits only a script that was written for a shell.
  if (line.starts_with("\xEF\xBB\xBF#!") && !line.ends_with("sh")) {
    fail(
        "cannot run {0}: a byte-order mark hides its #! line; remove it with "
        "`sed -i '1s/^\\xEF\\xBB\\xBF//' {0}`",
        name);
  }
  if (!line.starts_with("#!")) return;
  if (line.contains('\r')) {
    fail(
        "cannot run {0}: its #! line ends in CR, as lines do on Windows; mend it with "
        "`sed -i 's/\\r$//; s/\\r/\\n/g' {0}`",
        name);
  }
  const Str command = trim(Str(line).substr(2));
  const Str interpreter = command.substr(0, command.find_first_of(" \t"));
  if (!is_program(folder / interpreter)) {
    fail("cannot run {}: its #! line names the interpreter {}, which is not installed", name,
         interpreter.empty() ? "''" : interpreter);
  }
  if (!interpreter.ends_with("/env")) return;

  // Linux passes the rest of the line as one argument.
  const std::string wanted(program_of_env(trim(command.substr(interpreter.size()))));
  if (wanted.empty() || find_program(wanted, search_path, folder)) return;
  if (tokens(wanted).size() > 1) {
    fail("cannot run {}: its #! line gives env '{}' as one word; write `#!{} -S {}`", name, wanted,
         interpreter, wanted);
  }
  fail(
      "cannot run {}: its #! line names the interpreter {}, which is not on the PATH; install it, "
      "or name another",
      name, wanted);
}

}  // namespace quern::streaming
