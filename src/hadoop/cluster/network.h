#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "os/file.h"

namespace quern::cluster {

// Moves this process, which must have a single thread, to a new network that has only loopback and
// where the host's name is localhost. It lasts as long as any process is in it.
void enter_private_network();

// What a Command must enter to be in that process's network. Empty if we are there already.
std::vector<std::shared_ptr<const File>> namespaces_of(pid_t pid);

// The IPv4 address at which `host` sees this machine. Nothing is sent to it.
std::string address_facing(const std::string& host);

}  // namespace quern::cluster
