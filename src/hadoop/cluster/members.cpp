#include "hadoop/cluster/members.h"

#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <format>

#include "base/fail.h"
#include "base/hash.h"
#include "os/subprocess.h"
#include "os/text_file.h"

namespace quern::cluster {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr const char* kClusterVariable = "QUERN_CLUSTER_ID";  // yarn-site.xml passes it on
constexpr const char* kDaemonVariable = "QUERN_CLUSTER_DAEMON";

std::string id_of(const Folder& folder) {
  return std::format("{:016x}", hash_bytes(folder.root().native()));
}

std::string variable_of(pid_t pid, const char* name) {
  const std::string environment = '\0' + read_text(std::format("/proc/{}/environ", pid));
  const std::string start = '\0' + std::format("{}=", name);
  const size_t found = environment.find(start);
  return found == std::string::npos ? "" : &environment[found + start.size()];
}

bool is_ours(const std::filesystem::path& process) {
  struct stat status{};
  return stat(process.c_str(), &status) == 0 && status.st_uid == geteuid();
}

bool ends_by(const Member& member, Clock::time_point deadline) {
  pollfd ending{member.handle.descriptor(), POLLIN, 0};
  const auto left = std::max(ceil<std::chrono::milliseconds>(deadline - Clock::now()), 0ms);
  return poll(&ending, 1, static_cast<int>(left.count())) > 0;
}

void signal_and_wait(const std::vector<Member>& members, int signal, Clock::time_point deadline) {
  for (const Member& member : members) {
    syscall(SYS_pidfd_send_signal, member.handle.descriptor(), signal, nullptr, 0);
  }
  for (const Member& member : members) ends_by(member, deadline);
}

}  // namespace

bool Member::is_alive() const { return !ends_by(*this, Clock::now()); }

std::map<std::string, std::string> mark_of_daemon(const Folder& folder, const std::string& name) {
  return {{kClusterVariable, id_of(folder)}, {kDaemonVariable, name}};
}

std::vector<Member> find_members(const Folder& folder) {
  const std::string id = id_of(folder);
  const auto is_marked = [&](pid_t pid) { return variable_of(pid, kClusterVariable) == id; };

  std::vector<Member> members;
  for (const pid_t pid : all_processes()) {
    const std::string entry = std::format("/proc/{}", pid);
    if (!is_ours(entry)) continue;
    // If the handle comes first and the process is alive afterwards, all that we read was its own.
    const auto descriptor = static_cast<int>(syscall(SYS_pidfd_open, pid, 0));
    if (descriptor < 0 && errno == ENOSYS) fail("the cluster needs Linux 5.3 or later");
    if (descriptor < 0) continue;
    Member member{.pid = pid, .handle = File(descriptor, entry)};

    // A task that has cleared its environment is still in its container's session.
    const pid_t leader = getsid(pid);
    if (!is_marked(pid) && !is_marked(leader)) continue;
    if (pid == leader) member.daemon = variable_of(pid, kDaemonVariable);
    if (member.is_alive()) members.push_back(std::move(member));
  }
  return members;
}

std::vector<Member> find_daemons(const Folder& folder) {
  std::vector<Member> members = find_members(folder);
  std::erase_if(members, [](const Member& member) { return member.daemon.empty(); });
  return members;
}

void ask_to_end(const std::vector<Member>& members, std::chrono::seconds patience) {
  signal_and_wait(members, SIGTERM, Clock::now() + patience);
}

void kill_members(const Folder& folder) {
  const auto deadline = Clock::now() + 30s;
  // A process may start another between being found and being killed.
  for (auto left = find_members(folder); !left.empty(); left = find_members(folder)) {
    if (Clock::now() > deadline) fail("cannot end process {} of the cluster", left.front().pid);
    signal_and_wait(left, SIGKILL, deadline);
  }
}

}  // namespace quern::cluster
