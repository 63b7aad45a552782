#pragma once

#include <quern/detail/record.h>

#include <memory>
#include <string>

namespace quern {

using detail::Batch;
using detail::BatchSink;
using detail::Combiner;
using detail::Cursor;
using detail::kBatchSize;
using detail::Record;

class KeyCensus;

// The order in which a shuffle's records are read back.
enum class Arrangement : uint8_t {
  by_key,
  by_hash,  // when nobody needs the order of the keys; groups are sorted within a partition
  as_emitted,
};

struct ShuffleSpec {
  Arrangement arrangement = Arrangement::by_key;
  // If set, the values of a key are read back as one.
  std::shared_ptr<const Combiner> combiner;
  // If set, a record that is read back may hold several values of its key, end to end.
  bool packs_values = false;
  // If set, the reader ignores a value that equals the one before it.
  bool may_drop_repeats = false;
  // Whether records of one key must stay in input order.
  bool order_matters = true;
  // Only this many of the first keys will be read; 0 means all.
  uint64_t keys_needed = 0;
  // Which hash makes the buckets: one that is too large is partitioned again by the next.
  unsigned hash_number = 0;
  // If set, it is told of the keys that collectors get.
  std::shared_ptr<KeyCensus> census;
};

// Where in a stage's input some records came from. Input order is the order of positions.
struct Position {
  uint64_t unit = 0;   // a split, or a partition of the stage before
  uint64_t chunk = 0;  // within a unit that is read as a stream

  auto operator<=>(const Position&) const = default;
};

}  // namespace quern
