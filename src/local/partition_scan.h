#pragma once

#include <span>

#include "local/context.h"
#include "plan/backend.h"
#include "plan/destination.h"

namespace quern {

// Runs a feed that reads earlier stages, on all threads. Its positions count from `first_unit`;
// returns the first one that is left for the next feed.
uint64_t scan_partitions(LocalContext& context, const Feed& feed,
                         std::span<const Shuffle* const> inputs, Shuffle& target,
                         uint64_t first_unit);

// Runs the plan's output feed, on all threads, and commits the result. Returns what it knows of the
// rows.
RunTotals write_partitions(LocalContext& context, std::span<const Shuffle* const> inputs,
                           Destination& destination);

}  // namespace quern
