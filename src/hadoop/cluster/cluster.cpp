#include "hadoop/cluster/cluster.h"

#include <algorithm>
#include <regex>
#include <sstream>

#include "base/fail.h"
#include "base/units.h"
#include "hadoop/cluster/hadoop_home.h"
#include "hadoop/cluster/members.h"
#include "hadoop/cluster/network.h"
#include "hadoop/cluster/startup.h"
#include "os/text_file.h"

namespace quern::cluster {
namespace {

// What was started: a line about the network, then a line for each daemon.
std::string roster_of(const Folder& folder, const Topology& topology) {
  std::string roster = topology.describe() + '\n';
  for (const Daemon& daemon : leading_daemons(folder, topology)) roster += daemon.name + '\n';
  for (const Daemon& daemon : following_daemons(folder, topology)) roster += daemon.name + '\n';
  return roster;
}

bool is_formatted(const Folder& folder) {
  return exists(folder.master_data() / "dfs/name/current/VERSION");
}

void check_fits_data(const Folder& folder, const Topology& topology) {
  constexpr std::string_view kRemedy = "`quern cluster format --force` erases it";
  if (topology.workers < folder.workers()) {
    fail("the data is spread over {}, so --workers cannot be fewer; {}",
         format_count(folder.workers(), "worker"), kRemedy);
  }
  if (topology.role != Role::worker && folder.workers() > 0 && !is_formatted(folder)) {
    fail("{} holds data of a cluster that it joined; {}", folder.root().string(), kRemedy);
  }
}

}  // namespace

void format(const Folder& folder, bool force) {
  const File lock = folder.claim();
  if (status(folder)) fail("the cluster is running; run `quern cluster stop` first");
  if (exists(folder.data()) && !force) {
    fail("{} holds a file system already; --force erases it", folder.root().string());
  }
  write_hadoop_home(folder, obtain_software(), Topology{});
  remove_all(folder.data());
  format_name_node(folder);
}

void start(const Folder& folder, const Topology& topology) {
  if (!std::regex_match(topology.master, std::regex("[-A-Za-z0-9.]+"))) {
    fail<UsageError>("'{}' is neither a host name nor an IPv4 address", topology.master);
  }
  const File lock = folder.claim();
  const std::string roster = roster_of(folder, topology);
  if (const auto running = status(folder)) {
    if (running->is_whole() && read_text(folder.roster()) == roster) return;
    fail("the cluster is running {}; run `quern cluster stop` first",
         running->is_whole() ? "with other options" : "in part");
  }
  check_fits_data(folder, topology);
  kill_members(folder);  // containers may have outlived their daemons

  write_hadoop_home(folder, obtain_software(), topology);
  write_text(folder.roster(), roster);
  if (!topology.host_network) enter_private_network();
  if (topology.role != Role::worker && !is_formatted(folder)) format_name_node(folder);
  start_daemons(folder, topology);
}

bool stop(const Folder& folder) {
  // The processes are found even if their folder has been deleted.
  const auto lock = folder.is_claimed() ? std::optional(folder.claim()) : std::nullopt;
  if (find_members(folder).empty()) return false;
  // HDFS closes in a moment. A NodeManager would take many seconds to tidy what needs no tidying.
  ask_to_end(find_daemons(folder), std::chrono::seconds(2));
  kill_members(folder);
  return true;
}

bool Status::is_whole() const {
  return !daemons.empty() &&
         std::ranges::all_of(daemons, [](const Entry& entry) { return entry.pid.has_value(); });
}

std::optional<Status> status(const Folder& folder) {
  const std::vector<Member> running = find_daemons(folder);
  if (running.empty()) return std::nullopt;

  Status result;
  std::istringstream roster(read_text(folder.roster()));
  std::getline(roster, result.network);
  for (std::string name; std::getline(roster, name);) {
    const auto member = std::ranges::find(running, name, &Member::daemon);
    result.daemons.push_back(
        {name, member == running.end() ? std::nullopt : std::optional(member->pid)});
  }
  return result;
}

}  // namespace quern::cluster
