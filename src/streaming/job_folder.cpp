#include "streaming/job_folder.h"

#include <unistd.h>

#include <format>

#include "base/fail.h"
#include "streaming/java_text.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

std::string first_line(const fs::path& path) {
  std::string head(256, '\0');
  head.resize(File::open(path).read(head));
  return head.substr(0, head.find('\n'));
}

bool is_executable(const fs::path& path) { return access(path.c_str(), X_OK) == 0; }

void copy_as_executable(const fs::path& from, const fs::path& to) {
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_exec, fs::perm_options::add);
}

void unpack(const fs::path& archive, const fs::path& folder) {
  const auto has_suffix = [&](std::initializer_list<Str> suffixes) {
    return std::ranges::any_of(suffixes, [&](Str end) { return archive.native().ends_with(end); });
  };
  Command command{.folder = folder};
  if (has_suffix({".zip", ".jar"})) {
    command.arguments = {"unzip", "-q", archive};
  } else if (has_suffix({".tar", ".tar.gz", ".tgz"})) {
    command.arguments = {"tar", "--no-same-owner", "-xf", archive};
  } else {
    fail("{} is not an archive that Hadoop unpacks: .zip, .jar, .tar, .tar.gz or .tgz",
         archive.string());
  }
  fs::create_directory(folder);
  const ExitStatus status = Subprocess(command, {Streams::Null{}}).wait();
  if (status.succeeded()) return;
  fail("cannot unpack {}: {} {}", archive.string(), command.arguments[0], status.describe());
}

// The system says of all these only that a file was not found.
void check_interpreter(Str program, Str shebang) {
  if (shebang.ends_with('\r')) {
    fail(
        "cannot run {0}: its #! line ends in CR, as lines do on Windows; mend it with "
        "`sed -i 's/\\r$//' {0}`",
        program);
  }
  const std::vector<Str> words = tokens(shebang.substr(2));
  if (words.empty() || is_executable(words[0])) return;
  fail("cannot run {}: its #! line names the interpreter {}, which is not installed", program,
       words[0]);
}

}  // namespace

ScratchFolder::ScratchFolder(fs::path path) : path_(std::move(path)) {
  fs::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

JobFolder::JobFolder(const std::string& temp_folder, const std::vector<Shipment>& shipments)
    : root_(temp_folder,
            std::format("the tasks' folder in {} (--temp names another place)", temp_folder)),
      files_(root_.path() / "files") {
  fs::create_directory(files_);
  for (const Shipment& shipment : shipments) ship(shipment);
}

void JobFolder::ship(const Shipment& shipment) {
  const fs::path from = fs::absolute(shipment.path);
  const fs::path to = files_ / shipment.name;
  names_.insert(shipment.name);
  if (shipment.is_archive) {
    unpack(from, to);
  } else if (fs::is_regular_file(from) && first_line(from).starts_with("#!")) {
    copy_as_executable(from, to);
  } else {
    fs::create_symlink(from, to);
  }
}

void JobFolder::ship_if_forgotten(const fs::path& mentioned, Console& console) {
  std::error_code not_a_path;
  if (mentioned.is_absolute() || !fs::is_regular_file(mentioned, not_a_path)) return;
  const std::string top = *mentioned.lexically_normal().begin();
  if (names_.contains(top)) return;
  console.warn(
      std::format("{} was not shipped. It is taken from this folder, but a cluster needs "
                  "-files {}",
                  mentioned.string(), top == ".." ? mentioned.string() : top));
  if (top != "..") ship({top, top});
}

fs::path JobFolder::locate(const Script& script) const {
  const std::string& name = script.words[0];
  if (fs::is_regular_file(files_ / name)) return (files_ / name).lexically_normal();
  if (!name.contains('/')) {
    if (const auto found = find_program(name)) return *found;
  }
  fail("cannot run the {} `{}`: {} is not among the shipped files, in this folder or on the PATH",
       script.role, script.typed, name);
}

void JobFolder::install(Script& script, Console& console) {
  const std::string name = script.words[0];
  for (std::string& word : script.words) {
    // The word may be a line for `sh -c`.
    ship_if_forgotten(word, console);
    for (const Str part : tokens(word, " \t\n|&;<()'\"")) ship_if_forgotten(part, console);
    std::error_code not_a_path;
    if (word.starts_with("../") && fs::is_regular_file(word, not_a_path)) word = fs::absolute(word);
  }

  fs::path program = locate(script);
  if (!is_executable(program)) {
    const fs::path copy = path() / script.role / program.filename();
    fs::create_directory(copy.parent_path());
    copy_as_executable(program, copy);
    program = copy;
  }
  script.words[0] = program;
  if (access(program.c_str(), R_OK) != 0) return;
  const std::string line = first_line(program);
  if (line.starts_with("#!")) {
    check_interpreter(name, line);
  } else if (!line.starts_with("\177ELF")) {
    script.words.insert(script.words.begin(), "/bin/sh");
  }
}

void JobFolder::furnish(const fs::path& attempt_folder) const {
  for (const std::string& name : names_) fs::create_symlink(files_ / name, attempt_folder / name);
  fs::create_directory(attempt_folder / "tmp");
}

}  // namespace quern::streaming
