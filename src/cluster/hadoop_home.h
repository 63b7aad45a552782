#pragma once

#include "cluster/folder.h"
#include "cluster/software.h"
#include "cluster/topology.h"

namespace quern::cluster {

// Makes a claimed folder a Hadoop installation: the `hadoop` command, the site files, and links to
// Java and the jars. Discards the logs of the last run. The cluster must not be running.
void write_hadoop_home(const Folder& folder, const Software& software, const Topology& topology);

}  // namespace quern::cluster
