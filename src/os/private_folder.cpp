#include "os/private_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <format>

#include "base/fail.h"

// Removal runs in a signal handler too, so it keeps to system calls.

namespace quern {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = ".quern-run-";
constexpr std::string_view kRandomPart = "XXXXXX";
constexpr const char* kLock = ".lock";
constexpr const char* kAside = ".aside";
constexpr const char* kObsolete = ".obsolete";

// Its descriptor is negative if that failed.
File open_folder(int parent, const char* name) {
  return {openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), {}};
}

// Whether the folder could be read to its end.
template <typename Visit>
bool for_each_name(const File& folder, Visit visit) {
  alignas(dirent64) std::array<char, 4096> entries;
  ssize_t size = 0;
  while ((size = getdents64(folder.descriptor(), entries.data(), entries.size())) > 0) {
    for (const char* at = entries.data(); at < entries.data() + size;) {
      const auto& entry = *reinterpret_cast<const dirent64*>(at);
      const char* const name = at + offsetof(dirent64, d_name);
      if (name != std::string_view(".") && name != std::string_view("..")) visit(name);
      at += entry.d_reclen;
    }
  }
  return size == 0;
}

void remove_tree(int parent, const char* name) {
  if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return;
  fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);  // a script may leave one read-only
  const File folder = open_folder(parent, name);
  for_each_name(folder, [&](const char* inner) { remove_tree(folder.descriptor(), inner); });
  unlinkat(parent, name, AT_REMOVEDIR);
}

// Whether nothing that was set aside is needed any more.
bool put_back(const File& folder) {
  const File aside = open_folder(folder.descriptor(), kAside);
  if (aside.descriptor() < 0) return errno == ENOENT;
  const File parent = open_folder(folder.descriptor(), "..");
  bool all = true;
  const bool listed = for_each_name(aside, [&](const char* name) {
    all &= faccessat(parent.descriptor(), name, F_OK, AT_SYMLINK_NOFOLLOW) == 0 ||
           renameat(aside.descriptor(), name, parent.descriptor(), name) == 0;
  });
  // What has begun to be deleted must never go back.
  return listed && all &&
         renameat(folder.descriptor(), kAside, folder.descriptor(), kObsolete) == 0;
}

// The folder may be a new one that its maker has yet to lock. So the lock is held until nothing
// else is left, and after that the folder goes only if it is empty.
void dispose_of(const fs::path& path, std::optional<File>& lock) {
  const File folder = open_folder(AT_FDCWD, path.c_str());
  if (!put_back(folder)) return;
  for_each_name(folder, [&](const char* name) {
    if (name != std::string_view(kLock)) remove_tree(folder.descriptor(), name);
  });
  unlinkat(folder.descriptor(), kLock, 0);
  lock.reset();  // NFS keeps a deleted file for as long as it is open
  unlinkat(AT_FDCWD, path.c_str(), AT_REMOVEDIR);
}

// Nothing if that fails; errno then says why.
std::optional<File> try_lock(const fs::path& folder) {
  const fs::path path = folder / kLock;
  File lock(open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600), {});
  if (lock.descriptor() < 0 || flock(lock.descriptor(), LOCK_EX | LOCK_NB) != 0) return {};
  // Its last holder may have deleted it since it was opened.
  struct stat held{};
  struct stat named{};
  if (fstat(lock.descriptor(), &held) == 0 && lstat(path.c_str(), &named) == 0 &&
      held.st_ino == named.st_ino) {
    return lock;
  }
  errno = ENOENT;
  return {};
}

void dispose_of_abandoned(const fs::path& parent) {
  for_each_name(open_folder(AT_FDCWD, (parent / ".").c_str()), [&](std::string_view name) {
    if (!name.starts_with(kPrefix) || name.size() != kPrefix.size() + kRandomPart.size()) return;
    const fs::path path = parent / name;
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return;
    if (status.st_uid != geteuid()) return;
    if (auto lock = try_lock(path)) dispose_of(path, lock);
  });
}

}  // namespace

PrivateFolder::PrivateFolder(const fs::path& parent, const std::string& purpose) {
  dispose_of_abandoned(parent);
  const SignalsDeferred deferred;
  remove_on_signal_.set([this] { remove(); });
  // Until it is locked, another run may take the folder for abandoned.
  for (bool taken = true; taken;) {
    std::string name = fs::absolute(parent) / std::format("{}{}", kPrefix, kRandomPart);
    if (mkdtemp(name.data()) == nullptr) fail_errno("cannot create {}", purpose);
    path_ = name;
    lock_ = try_lock(path_);
    // Where locks do not work at all, no other run gets one either.
    taken = !lock_ && (errno == EWOULDBLOCK || errno == ENOENT);
    if (taken) remove();
  }
}

PrivateFolder::~PrivateFolder() {
  const SignalsDeferred deferred;
  remove();
  path_.clear();
}

void PrivateFolder::remove() {
  if (!path_.empty()) dispose_of(path_, lock_);
}

void PrivateFolder::set_aside(const fs::path& name) {
  const fs::path entry = path_.parent_path() / name;
  // What an earlier call set aside has been replaced since.
  const File folder = open_folder(AT_FDCWD, path_.c_str());
  if (put_back(folder)) remove_tree(folder.descriptor(), kObsolete);
  if (mkdir((path_ / kAside).c_str(), S_IRWXU) != 0 ||
      (rename(entry.c_str(), (path_ / kAside / name).c_str()) != 0 && errno != ENOENT)) {
    fail_errno("cannot move {} out of the way", entry.string());
  }
}

}  // namespace quern
