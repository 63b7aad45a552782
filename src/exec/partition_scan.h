#pragma once

#include <span>

#include "exec/context.h"
#include "output/destination.h"
#include "output/result_encoder.h"

namespace quern {

// Runs a feed that reads earlier stages, on all threads. Its positions count from `first_unit`;
// returns the first one that is left for the next feed.
uint64_t scan_partitions(LocalContext& context, const Feed& feed,
                         std::span<const Shuffle* const> inputs, Shuffle& target,
                         uint64_t first_unit);

// The same for a feed that reads a source of the user's own.
uint64_t scan_source(LocalContext& context, const Feed& feed, Shuffle& target, uint64_t first_unit);

// Runs an output's feed, on all threads, from the destination's `begin` to its `end`.
ResultEncoder::Rows write_partitions(LocalContext& context, const Output& output,
                                     std::span<const Shuffle* const> inputs,
                                     Destination& destination);

}  // namespace quern
