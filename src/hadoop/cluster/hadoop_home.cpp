#include "hadoop/cluster/hadoop_home.h"

#include <algorithm>
#include <map>

#include "base/units.h"
#include "hadoop/cluster/network.h"
#include "os/text_file.h"
#include "runtime/machine.h"

namespace quern::cluster {
namespace {

constexpr char kLauncher[] = {
#embed "embedded/hadoop.sh" suffix(, 0)
};
constexpr char kCoreSite[] = {
#embed "embedded/core-site.xml" suffix(, 0)
};
constexpr char kHdfsSite[] = {
#embed "embedded/hdfs-site.xml" suffix(, 0)
};
constexpr char kYarnSite[] = {
#embed "embedded/yarn-site.xml" suffix(, 0)
};
constexpr char kMapredSite[] = {
#embed "embedded/mapred-site.xml" suffix(, 0)
};
constexpr char kScheduler[] = {
#embed "embedded/capacity-scheduler.xml" suffix(, 0)
};
constexpr char kLogSettings[] = {
#embed "embedded/log4j.properties" suffix(, 0)
};
constexpr char kJvmOptions[] = {
#embed "embedded/jvm.options" suffix(, 0)
};

constexpr uint64_t kTaskMiB = 1024;
constexpr uint64_t kJobMasterMiB = 384;
constexpr uint64_t kDaemonsMiB = 2048;

// One task for each core, as far as memory allows, shared among the workers.
uint64_t tasks_per_worker(unsigned workers) {
  const uint64_t memory = usable_memory() / kMiB;
  const uint64_t fitting = (memory - std::min(memory, kDaemonsMiB)) / kTaskMiB;
  const uint64_t tasks = std::clamp<uint64_t>(fitting, 1, usable_cpus());
  const unsigned sharers = std::max(workers, 1U);
  return (tasks + sharers - 1) / sharers;
}

// A job's master lingers for five seconds, so the next job needs room for a second one. Two of
// them take less than a task, and so never leave room for a task too many.
uint64_t worker_mib(unsigned workers) {
  static_assert(2 * kJobMasterMiB < kTaskMiB);
  return tasks_per_worker(workers) * kTaskMiB + 2 * kJobMasterMiB;
}

// None holds markup: Folder::claim() and start() refuse paths and hosts that could.
std::map<std::string, std::string> site_values(const Folder& folder, const Topology& topology) {
  const bool joins = topology.role == Role::worker;
  return {{"folder", folder.root()},
          {"master", topology.master},
          {"host", joins ? address_facing(topology.master) : topology.master},
          {"task_mib", std::to_string(kTaskMiB)},
          {"job_master_mib", std::to_string(kJobMasterMiB)},
          {"worker_mib", std::to_string(worker_mib(topology.workers))}};
}

std::string fill_in(std::string text, const std::map<std::string, std::string>& values) {
  for (const auto& [name, value] : values) {
    const std::string blank = "{{" + name + "}}";
    for (size_t at = 0; (at = text.find(blank, at)) != std::string::npos; at += value.size()) {
      text.replace(at, blank.size(), value);
    }
  }
  return text;
}

}  // namespace

void write_hadoop_home(const Folder& folder, const Software& software, const Topology& topology) {
  const auto values = site_values(folder, topology);
  for (const auto& part :
       {folder.launcher().parent_path(), folder.conf(), folder.logs(), folder.temp()}) {
    remove_all(part);
    create_directory(part);
  }
  for (const auto& [link, target] :
       {std::pair{folder.java(), software.java_home}, {folder.lib(), software.jars}}) {
    remove(link);
    create_directory_symlink(target, link);
  }

  write_text(folder.launcher(), kLauncher);
  permissions(folder.launcher(), std::filesystem::perms::owner_all);
  for (const auto& [name, text] : {std::pair{"core-site.xml", kCoreSite},
                                   {"hdfs-site.xml", kHdfsSite},
                                   {"yarn-site.xml", kYarnSite},
                                   {"mapred-site.xml", kMapredSite},
                                   {"capacity-scheduler.xml", kScheduler},
                                   {"log4j.properties", kLogSettings},
                                   {"jvm.options", kJvmOptions}}) {
    write_text(folder.conf() / name, fill_in(std::string(text), values));
  }
}

}  // namespace quern::cluster
