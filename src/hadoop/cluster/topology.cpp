#include "hadoop/cluster/topology.h"

#include <format>

namespace quern::cluster {

std::string Topology::describe() const {
  if (role == Role::master) return "in the host's network, as the master " + master;
  if (role == Role::worker) return "in the host's network, working for the master " + master;
  return host_network ? "in the host's network" : "in a private network";
}

Daemon name_node(const Folder& folder) {
  return {"namenode", "hdfs.server.namenode.NameNode", "Starting CacheReplicationMonitor",
          folder.master_data()};
}

std::vector<Daemon> leading_daemons(const Folder& folder, const Topology& topology) {
  if (topology.role == Role::worker) return {};
  return {name_node(folder),
          {"resourcemanager", "yarn.server.resourcemanager.ResourceManager",
           "Transitioned to active state", folder.master_data()}};
}

std::vector<Daemon> following_daemons(const Folder& folder, const Topology& topology) {
  std::vector<Daemon> daemons;
  if (topology.role != Role::worker) {
    daemons.push_back({"historyserver", "mapreduce.v2.hs.JobHistoryServer",
                       "Instantiated HistoryClientService", folder.master_data()});
  }
  for (unsigned worker = 1; worker <= topology.workers; ++worker) {
    daemons.push_back({std::format("datanode-{}", worker), "hdfs.server.datanode.DataNode",
                       "Successfully sent block report", folder.worker_data(worker)});
    daemons.push_back({std::format("nodemanager-{}", worker), "yarn.server.nodemanager.NodeManager",
                       "Registered with ResourceManager as", folder.worker_data(worker)});
  }
  return daemons;
}

}  // namespace quern::cluster
