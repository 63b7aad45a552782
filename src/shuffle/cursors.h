#pragma once

#include <quern/detail/feed.h>

#include <memory>
#include <span>

#include "shuffle/shuffle.h"

// The ways to read a partition back.

namespace quern {

// The blocks of the partition, run after run.
std::unique_ptr<Cursor> concatenate_runs(const Shuffle& shuffle, const Partition& partition);

// The records of sorted runs in key order, those of one key in the order of the runs, and combined
// if the shuffle has a combiner.
std::unique_ptr<Cursor> merge_runs(const Shuffle& shuffle, std::span<const Run> runs,
                                   const Partition& partition);

// The records of a sorted shuffle that have one of the keys of `keys`, which is sorted too. As from
// merge_runs, but blocks without such a key are not read.
std::unique_ptr<Cursor> look_up(const Shuffle& shuffle, std::unique_ptr<Cursor> keys);

// One record for each key of `sorted`.
std::unique_ptr<Cursor> combine_neighbours(std::unique_ptr<Cursor> sorted,
                                           const Combiner& combiner);

// One record for each key of `records`, in no order. `bytes` is about their size.
std::unique_ptr<Cursor> combine_by_hash(std::unique_ptr<Cursor> records, uint64_t bytes,
                                        const ShuffleSpec& spec, Workspace& workspace);

// The records of a partition of hash buckets, as a sorted shuffle with that spec would give them.
std::unique_ptr<Cursor> group_by_hash(std::unique_ptr<Cursor> records, ShuffleSpec spec,
                                      Workspace& workspace);

// The same keys, each with its values in the order of their ranks. `rank` turns a record of values
// into one for each, under its rank. Ties keep their order.
std::unique_ptr<Cursor> sort_values(std::unique_ptr<Cursor> groups,
                                    const detail::Factory<detail::RecordOperator>& rank,
                                    Workspace& workspace);

// The first `limit` records of `records`, or all records of its first `limit` keys.
std::unique_ptr<Cursor> take_first(std::unique_ptr<Cursor> records, uint64_t limit, bool of_keys);

inline void push_all(Cursor& from, BatchSink& to) {
  for (Batch batch = from.next(); !batch.empty(); batch = from.next()) to.push(batch);
}

}  // namespace quern
