#pragma once

#include "hadoop/backend/protocol.h"
#include "shuffle/broadcast_table.h"

namespace quern {

// Reads a broadcast stage's runs, and fills its slot while the result lives.
std::unique_ptr<detail::BroadcastTable> load_broadcast(Channel& shim, const Plan& plan,
                                                       const StoredBroadcast& stored,
                                                       Workspace& workspace);

}  // namespace quern
