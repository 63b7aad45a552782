#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "hadoop/cluster/folder.h"

namespace quern::cluster {

enum class Role : uint8_t {
  alone,   // the whole cluster
  master,  // joined by other hosts
  worker,  // joins a master
};

// This machine's part in a cluster.
struct Topology {
  bool host_network = false;
  Role role = Role::alone;
  std::string master = "127.0.0.1";
  unsigned workers = 1;

  // "in a private network".
  std::string describe() const;
};

struct Daemon {
  std::string name;
  std::string main_class;  // below org.apache.hadoop
  std::string ready_line;  // what it logs once it serves
  std::filesystem::path data;
};

// The daemons that others depend on. They start first.
std::vector<Daemon> leading_daemons(const Folder& folder, const Topology& topology);
std::vector<Daemon> following_daemons(const Folder& folder, const Topology& topology);

Daemon name_node(const Folder& folder);

}  // namespace quern::cluster
