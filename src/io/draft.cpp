#include "io/draft.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <format>
#include <tuple>

#include "base/fail.h"

namespace quern {
namespace {

namespace fs = std::filesystem;

// Makes the folders on the way.
fs::path prepare(const std::string& destination) {
  std::error_code error;
  fs::path path = fs::weakly_canonical(fs::absolute(destination), error);
  if (!path.has_filename()) path = path.parent_path();
  if (!error) fs::create_directories(path.parent_path(), error);
  if (error) fail<SystemError>("cannot create {}: {}", destination, error.message());
  return path;
}

}  // namespace

Draft::Draft(const std::string& destination, Check check)
    : destination_(prepare(destination)),
      check_(std::move(check)),
      folder_(destination_.parent_path(), destination_),
      path_(folder_.path() / "draft"),
      last_words_(std::format("\nstopped by a signal; nothing was written to {}\n", destination)) {
  check_(destination_);
  say_last_words_.set(
      [this] { std::ignore = write(STDERR_FILENO, last_words_.data(), last_words_.size()); });
}

bool Draft::try_move(unsigned flags) const {
  return renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, destination_.c_str(), flags) == 0;
}

void Draft::commit() {
  File::open(path_).sync();
  const SignalsDeferred deferred;
  if (!try_move(check_(destination_) ? RENAME_EXCHANGE : RENAME_NOREPLACE)) {
    // Another run was quicker, or the file system has only plain renames, which replace a file but
    // not a folder.
    if (check_(destination_) && fs::is_directory(path_)) folder_.set_aside(destination_.filename());
    if (!try_move(0)) fail_errno("cannot move the result to {}", destination_.string());
  }
  last_words_.clear();
  File::open(destination_.parent_path()).sync();
}

}  // namespace quern
