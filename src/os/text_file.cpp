#include "os/text_file.h"

#include <fcntl.h>

#include <deque>
#include <format>
#include <fstream>
#include <sstream>

#include "base/fail.h"
#include "os/file.h"

namespace quern::cluster {

std::string read_text(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

void write_text(const std::filesystem::path& path, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (descriptor < 0) fail_errno("cannot write {}", path.string());
  File(descriptor, path).write(text);
}

std::string end_of_log(const std::filesystem::path& path) {
  constexpr size_t kLines = 15;
  std::deque<std::string> last;
  std::ifstream log(path);
  for (std::string line; std::getline(log, line);) {
    // Java's stack frames would crowd out the exception's own words.
    if (line.empty() || line.starts_with('\t')) continue;
    last.push_back(line);
    if (last.size() > kLines) last.pop_front();
  }
  std::string text = std::format("The end of {}:", path.string());
  for (const auto& line : last) text += "\n  " + line;
  return text;
}

}  // namespace quern::cluster
