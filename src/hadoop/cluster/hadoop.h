#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/subprocess.h"

namespace quern {

// A Hadoop that commands can be run against.
struct Hadoop {
  // For the user: "quern's cluster in FOLDER" or "your Hadoop, PROGRAM".
  std::string description;
  // `hadoop` without arguments.
  Command launcher;

  // `hadoop ARGUMENTS...`. The child enters the cluster's network, if it has its own, and becomes
  // the JVM, so signals to its pid arrive there. The caller stays where it is.
  Command command(const std::vector<std::string>& arguments) const;
};

// quern's cluster, if any of its daemons runs. Its launcher's environment also suits a shell.
std::optional<Hadoop> running_cluster();

// quern's cluster while it runs, otherwise the user's Hadoop: the one in HADOOP_HOME or else on the
// PATH, which reads HADOOP_CONF_DIR itself. Throws, with the remedies, if there is none.
Hadoop find_hadoop();

}  // namespace quern
