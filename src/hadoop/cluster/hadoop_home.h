#pragma once

#include "hadoop/cluster/folder.h"
#include "hadoop/cluster/software.h"
#include "hadoop/cluster/topology.h"

namespace quern::cluster {

// Makes a claimed folder a Hadoop installation: the `hadoop` command, the site files, and links to
// Java and the jars. Discards the logs of the last run. The cluster must not be running.
void write_hadoop_home(const Folder& folder, const Software& software, const Topology& topology);

}  // namespace quern::cluster
