#include "hadoop/streaming/scripts/job_folder.h"

#include <format>

#include "base/fail.h"
#include "hadoop/streaming/java_text.h"
#include "hadoop/streaming/scripts/interpreter.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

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

// The first word of each command in `sh -c "a | b"`. Nothing if the line is more than a pipeline,
// since it may then change the folder or the PATH, or leave a command out.
std::vector<Str> programs_of_pipeline(const std::vector<std::string>& words) {
  if (words.size() < 3 || !words[0].ends_with("sh") || words[1] != "-c") return {};
  if (words[2].find_first_of(";&(`\n") != Str::npos || words[2].contains("||")) return {};
  std::vector<Str> programs;
  for (const Str command : tokens(words[2], "|")) {
    if (const auto parts = tokens(command); !parts.empty()) programs.push_back(parts[0]);
  }
  return programs;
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
  } else if (fs::is_regular_file(from) && has_shebang(from)) {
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

fs::path JobFolder::locate(const Script& script, const std::string& search_path) const {
  const std::string& name = script.words[0];
  if (fs::is_regular_file(files_ / name)) return (files_ / name).lexically_normal();
  if (!name.contains('/')) {
    if (const auto found = find_program(name, search_path, files_)) return *found;
  }
  fail("cannot run the {} `{}`: {} is not among the shipped files, in this folder or on the PATH",
       script.role, script.typed, name);
}

void JobFolder::install(Script& script, const SearchPaths& paths, Console& console) {
  const std::string name = script.words[0];
  for (std::string& word : script.words) {
    // The word may be a line for `sh -c`.
    ship_if_forgotten(word, console);
    for (const Str part : tokens(word, " \t\n|&;<()'\"")) ship_if_forgotten(part, console);
    std::error_code not_a_path;
    if (word.starts_with("../") && fs::is_regular_file(word, not_a_path)) word = fs::absolute(word);
  }

  // A shell reports only the last command of a pipeline, so the others would fail unnoticed.
  for (const Str part : programs_of_pipeline(script.words)) {
    if (const auto found = find_program(std::string(part), paths.script, files_)) {
      check_interpreter(*found, part, files_, paths.script);
    }
  }

  fs::path program = locate(script, paths.task);
  check_interpreter(program, name, files_, paths.script);
  if (!is_program(program)) {
    const fs::path copy = path() / script.role / program.filename();
    fs::create_directory(copy.parent_path());
    copy_as_executable(program, copy);
    program = copy;
  }
  script.words[0] = program;
  if (needs_shell(program)) {
    script.words.insert(script.words.begin(), "/bin/sh");
  }
}

void JobFolder::furnish(const fs::path& attempt_folder) const {
  for (const std::string& name : names_) fs::create_symlink(files_ / name, attempt_folder / name);
  fs::create_directory(attempt_folder / "tmp");
}

}  // namespace quern::streaming
