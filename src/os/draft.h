#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "os/private_folder.h"

namespace quern {

// A file or folder that takes its place whole or not at all. It is built in a private folder beside
// its destination.
class Draft {
 public:
  // Returns whether there is something at the destination, and throws if that has to stay.
  using Check = std::function<bool(const std::filesystem::path& destination)>;

  // Checks the destination, after recovering from any run that was killed there.
  Draft(const std::string& destination, Check check);

  // For the caller to create.
  const std::string& path() const { return path_; }

  // The files in a folder must have been synced.
  void commit();

 private:
  bool try_move(unsigned flags) const;
  // If it fails, errno says why.
  bool try_to_take_place();

  std::filesystem::path destination_;
  Check check_;
  PrivateFolder folder_;
  std::string path_;
  std::string last_words_;  // empty once committed
  OnFatalSignal say_last_words_;
};

}  // namespace quern
