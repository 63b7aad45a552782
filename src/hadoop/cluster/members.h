#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "hadoop/cluster/folder.h"
#include "os/file.h"

namespace quern::cluster {

// A process of a cluster. Members are recognised by a mark in their environment, which containers
// get from their NodeManager, so there is no list of pids to go stale and an orphan is still found.
struct Member {
  pid_t pid;
  std::string daemon;  // empty for a container, or for something that a daemon started
  File handle;         // refers to this very process, even when its pid has gone to another

  bool is_alive() const;
};

// What a daemon's environment must hold. It must also lead a session.
std::map<std::string, std::string> mark_of_daemon(const Folder& folder, const std::string& name);

std::vector<Member> find_members(const Folder& folder);
std::vector<Member> find_daemons(const Folder& folder);

// Asks the processes to end, and returns when they have or the time is up.
void ask_to_end(const std::vector<Member>& members, std::chrono::seconds patience);

// Returns when the cluster has no process left.
void kill_members(const Folder& folder);

}  // namespace quern::cluster
