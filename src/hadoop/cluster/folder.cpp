#include "hadoop/cluster/folder.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <regex>

#include "base/fail.h"
#include "os/subprocess.h"

namespace quern::cluster {
namespace {

namespace fs = std::filesystem;

fs::path home() {
  if (auto named = environment_variable("HOME"); !named.empty()) return named;
  const passwd* user = getpwuid(geteuid());
  if (user == nullptr) fail("cannot find your home folder; set HOME");
  return user->pw_dir;
}

fs::path xdg_folder(const char* variable, const char* below_home) {
  const fs::path named = environment_variable(variable);
  return (named.is_absolute() ? named : home() / below_home) / "quern";
}

}  // namespace

Folder Folder::of_user() {
  fs::path root = environment_variable("QUERN_CLUSTER_DIR");
  if (root.empty()) root = xdg_folder("XDG_DATA_HOME", ".local/share") / "cluster";
  // The path identifies the cluster, so it has one spelling, whether or not the folder exists.
  root = weakly_canonical(absolute(root));
  return Folder(root.has_filename() ? root : root.parent_path());
}

File Folder::claim() const {
  const std::string name = root_;
  // Hadoop splits paths at commas and colons, and pastes them unquoted into shell scripts.
  if (!std::regex_match(name, std::regex("[-A-Za-z0-9/._+@]+"))) {
    fail(
        "Hadoop cannot work in {}; set QUERN_CLUSTER_DIR to a path that has only ASCII letters, "
        "digits and the characters / . _ - + @",
        name);
  }
  create_directories(root_);
  if (File::open(name).status().st_uid != geteuid()) {
    fail("{} belongs to another user; set QUERN_CLUSTER_DIR to a folder of your own", name);
  }
  if (!fs::is_empty(root_) && !is_claimed()) {
    fail("{} holds files that are not a cluster's; set QUERN_CLUSTER_DIR to a new folder", name);
  }
  permissions(root_, fs::perms::owner_all);

  File held(open(lock().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), lock());
  if (held.descriptor() < 0 || flock(held.descriptor(), LOCK_EX) != 0) {
    fail_errno("cannot lock {}", name);
  }
  return held;
}

bool Folder::is_claimed() const { return exists(lock()); }

unsigned Folder::workers() const {
  unsigned count = 0;
  while (exists(worker_data(count + 1) / "dfs/data/current/VERSION")) ++count;
  return count;
}

fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

}  // namespace quern::cluster
