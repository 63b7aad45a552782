#pragma once

#include "exec/context.h"

namespace quern {

// Runs a feed that reads text, on all threads. Its positions count from `first_unit`; returns the
// first one that is left for the next feed.
uint64_t scan_text(LocalContext& context, const Feed& feed, Shuffle& target, uint64_t first_unit);

}  // namespace quern
