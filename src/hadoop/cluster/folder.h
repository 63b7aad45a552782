#pragma once

#include <filesystem>
#include <string>

#include "os/file.h"

namespace quern::cluster {

// Where one cluster keeps its state. The folder doubles as its HADOOP_HOME.
class Folder {
 public:
  using Path = std::filesystem::path;

  // QUERN_CLUSTER_DIR, or else quern/cluster in the user's data folder. It need not exist.
  static Folder of_user();

  // Makes the folder if need be, private to its owner, and keeps other commands from changing the
  // cluster until the result is closed. Refuses a folder that holds anything else.
  [[nodiscard]] File claim() const;
  bool is_claimed() const;

  const Path& root() const { return root_; }

  // What HDFS stores. The rest is written anew by each start.
  Path data() const { return root_ / "data"; }
  Path master_data() const { return data() / "master"; }
  Path worker_data(unsigned worker) const { return data() / ("worker-" + std::to_string(worker)); }
  // How many workers have data here. They are numbered from 1.
  unsigned workers() const;

  Path launcher() const { return root_ / "bin/hadoop"; }
  Path conf() const { return root_ / "conf"; }
  Path java() const { return root_ / "java"; }
  Path lib() const { return root_ / "lib"; }
  Path logs() const { return root_ / "logs"; }
  Path log(const std::string& name) const { return logs() / (name + ".log"); }
  Path roster() const { return root_ / "roster"; }
  Path temp() const { return root_ / "tmp"; }

 private:
  explicit Folder(Path root) : root_(std::move(root)) {}
  Path lock() const { return root_ / "quern-cluster.lock"; }

  Path root_;
};

// quern in the user's cache folder, which all of that user's clusters share.
std::filesystem::path cache_folder();

}  // namespace quern::cluster
