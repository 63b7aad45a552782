#pragma once

#include <filesystem>
#include <set>

#include "hadoop/streaming/scripts/script.h"
#include "os/private_folder.h"

namespace quern::streaming {

// A file, folder or archive that a job's tasks see under `name`.
struct Shipment {
  std::filesystem::path path;
  std::string name;
  bool is_archive = false;
};

// A folder inside a private one, which is emptied early so that attempts do not fill the disk.
class ScratchFolder {
 public:
  // Makes it, unless it exists.
  explicit ScratchFolder(std::filesystem::path path);
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Hadoop looks for a command on the task's PATH. The command then has that of -cmdenv, if any.
struct SearchPaths {
  std::string task;
  std::string script;
};

// A private folder with the shipped files, in which each attempt gets a folder of its own. The
// user's files are never changed: a script that has to be made executable is copied.
class JobFolder {
 public:
  JobFolder(const std::string& temp_folder, const std::vector<Shipment>& shipments);

  // Makes the script's words runnable from an attempt's folder. Files that they name and that were
  // not shipped are taken from the working folder, with a warning. Throws an Error that names the
  // cause if the program cannot start. Call before any attempt.
  void install(Script& script, const SearchPaths& paths, Console& console);

  const std::filesystem::path& path() const { return root_.path(); }
  // It holds what an attempt's folder will.
  const std::filesystem::path& files() const { return files_; }

  // Gives an attempt's folder its `tmp` and its links to the shipped files. Thread-safe.
  void furnish(const std::filesystem::path& attempt_folder) const;

 private:
  void ship(const Shipment& shipment);
  void ship_if_forgotten(const std::filesystem::path& mentioned, Console& console);
  std::filesystem::path locate(const Script& script, const std::string& search_path) const;

  PrivateFolder root_;
  std::filesystem::path files_;
  std::set<std::string> names_;
};

}  // namespace quern::streaming
