#include "os/draft.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <format>
#include <tuple>

#include "base/fail.h"

namespace quern {
namespace {

namespace fs = std::filesystem;

// Each that fails means that another run has moved its result in or out meanwhile.
constexpr int kMostAttempts = 1000;

bool is_lost_race(int error) { return error == EEXIST || error == ENOTEMPTY || error == ENOENT; }

// Makes the folders on the way.
fs::path prepare(const std::string& destination) {
  std::error_code error;
  fs::path path;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    path = fs::weakly_canonical(fs::absolute(destination), error);
    if (!is_lost_race(error.value())) break;
  }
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

bool Draft::try_to_take_place() {
  if (try_move(check_(destination_) ? RENAME_EXCHANGE : RENAME_NOREPLACE)) return true;
  if (is_lost_race(errno)) return false;
  // The file system has only plain renames, which replace a file but not a folder.
  if (check_(destination_) && fs::is_directory(path_)) folder_.set_aside(destination_.filename());
  return try_move(0);
}

void Draft::commit() {
  File::open(path_).sync();
  const SignalsDeferred deferred;
  for (int attempt = 1; !try_to_take_place(); ++attempt) {
    if (is_lost_race(errno) && attempt < kMostAttempts) continue;
    fail_errno("cannot move the result to {}", destination_.string());
  }
  last_words_.clear();
  File::open(destination_.parent_path()).sync();
}

}  // namespace quern
