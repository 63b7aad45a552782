#pragma once

#include "hadoop/cluster/folder.h"
#include "hadoop/cluster/topology.h"

namespace quern::cluster {

// Both need the folder to be a Hadoop installation (see hadoop_home.h).

// Makes an empty HDFS.
void format_name_node(const Folder& folder);

// Returns when every daemon serves. If one fails or the user interrupts, it throws and leaves
// nothing running.
void start_daemons(const Folder& folder, const Topology& topology);

}  // namespace quern::cluster
