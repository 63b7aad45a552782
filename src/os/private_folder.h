#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "os/fatal_signals.h"
#include "os/file.h"

namespace quern {

// A hidden folder that only its owner can enter, for the files of one run. It is removed with all
// that it holds on destruction and on a fatal signal. After a kill, it is removed when the next one
// is made in the same place; a lock tells the folders of live runs apart.
class PrivateFolder {
 public:
  // `purpose` completes "cannot create ..." in a message.
  PrivateFolder(const std::filesystem::path& parent, const std::string& purpose);
  PrivateFolder(const PrivateFolder&) = delete;
  ~PrivateFolder();

  // The names that start with a dot are taken.
  const std::filesystem::path& path() const { return path_; }

  // Moves an entry of the parent in here. When this folder is removed, however that comes about,
  // the entry goes back unless another has taken its name. If another run was quicker to move it,
  // nothing happens.
  void set_aside(const std::filesystem::path& name);

 private:
  void remove();

  std::filesystem::path path_;
  std::optional<File> lock_;
  OnFatalSignal remove_on_signal_;
};

}  // namespace quern
