#include "runtime/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace quern {
namespace {

namespace fs = std::filesystem;

// The folders of this process's cgroup and its ancestors, any of which may set the limit.
std::vector<fs::path> cgroup_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string id, controllers, group;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    const bool listed = ("," + controllers + ",").contains("," + controller + ",");
    if (!controllers.empty() && !listed) continue;
    folders.push_back(root / "sys/fs/cgroup" / controllers);
    for (const fs::path& name : fs::path(group).relative_path()) {
      folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

// The numbers that a file starts with. "max" and a missing file give none.
std::vector<int64_t> numbers_in(const fs::path& file) {
  std::vector<int64_t> numbers;
  std::ifstream stream(file);
  for (int64_t number = 0; stream >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

}  // namespace

unsigned usable_cpus(const fs::path& root) {
  cpu_set_t allowed;
  int64_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : static_cast<int>(std::thread::hardware_concurrency());
  for (const fs::path& folder : cgroup_folders(root, "cpu")) {
    std::vector<int64_t> quota_and_period;
    for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
      for (const int64_t number : numbers_in(folder / file)) quota_and_period.push_back(number);
    }
    if (quota_and_period.size() != 2) continue;
    cpus = std::min(cpus, (quota_and_period[0] + quota_and_period[1] - 1) / quota_and_period[1]);
  }
  return static_cast<unsigned>(std::max<int64_t>(cpus, 1));
}

unsigned usable_threads(unsigned wanted, unsigned files_each) {
  constexpr rlim_t kSharedFiles = 24;
  rlimit files{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlim_t room = (files.rlim_cur - std::min(files.rlim_cur, kSharedFiles)) / files_each;
  return static_cast<unsigned>(std::clamp<rlim_t>(room, 1, wanted > 0 ? wanted : usable_cpus()));
}

uint64_t usable_memory(const fs::path& root) {
  int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const fs::path& folder : cgroup_folders(root, "memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      for (const int64_t limit : numbers_in(folder / file)) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

}  // namespace quern
