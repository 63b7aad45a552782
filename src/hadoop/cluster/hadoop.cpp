#include "hadoop/cluster/hadoop.h"

#include <unistd.h>

#include "base/fail.h"
#include "hadoop/cluster/members.h"
#include "hadoop/cluster/network.h"

namespace quern {
namespace {

std::string users_launcher() {
  if (const std::string home = environment_variable("HADOOP_HOME"); !home.empty()) {
    std::string program = std::filesystem::absolute(home) / "bin/hadoop";
    if (access(program.c_str(), X_OK) != 0)
      fail_errno("HADOOP_HOME is set, but cannot run {}", program);
    return program;
  }
  if (const auto program = find_program("hadoop")) return *program;
  fail(
      "there is no Hadoop to use. Start quern's own with `quern cluster start`, or name yours by "
      "setting HADOOP_HOME or putting `hadoop` on the PATH");
}

}  // namespace

Command Hadoop::command(const std::vector<std::string>& arguments) const {
  Command result = launcher;
  result.arguments.insert(result.arguments.end(), arguments.begin(), arguments.end());
  return result;
}

std::optional<Hadoop> running_cluster() {
  const auto folder = cluster::Folder::of_user();
  for (const cluster::Member& daemon : find_daemons(folder)) {
    auto namespaces = cluster::namespaces_of(daemon.pid);
    if (!daemon.is_alive()) continue;  // they may be those of the pid's next owner
    const std::string path =
        folder.launcher().parent_path().string() + ':' + environment_variable("PATH");
    return Hadoop{.description = "quern's cluster in " + folder.root().string(),
                  .launcher = {.arguments = {folder.launcher()},
                               .environment = {{"PATH", path},
                                               {"HADOOP_HOME", folder.root()},
                                               {"HADOOP_CONF_DIR", folder.conf()},
                                               {"QUERN_CLUSTER_DIR", folder.root()}},
                               .namespaces = std::move(namespaces)}};
  }
  return std::nullopt;
}

Hadoop find_hadoop() {
  if (auto own = running_cluster()) return *std::move(own);
  const std::string program = users_launcher();
  const std::string conf = environment_variable("HADOOP_CONF_DIR");
  return {
      .description = "your Hadoop, " + program + (conf.empty() ? "" : ", configured in " + conf),
      .launcher = {.arguments = {program}}};
}

}  // namespace quern
