#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "hadoop/cluster/folder.h"
#include "hadoop/cluster/topology.h"

namespace quern::cluster {

// Makes an empty HDFS. Refuses to erase an earlier one without `force`.
void format(const Folder& folder, bool force);

// Returns when jobs can run, at once if this very cluster runs already. The calling process must
// have a single thread, and may be left inside the private network.
void start(const Folder& folder, const Topology& topology);

// Returns when no daemon or container is left. False if there was none.
bool stop(const Folder& folder);

struct Status {
  struct Entry {
    std::string daemon;
    std::optional<pid_t> pid;  // nothing if it has died
  };

  std::string network;  // as Topology::describe() gives it
  std::vector<Entry> daemons;

  bool is_whole() const;
};

// Nothing if no daemon runs.
std::optional<Status> status(const Folder& folder);

}  // namespace quern::cluster
