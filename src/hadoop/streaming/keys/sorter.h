#pragma once

#include <optional>

#include "hadoop/streaming/keys/key_order.h"
#include "hadoop/streaming/keys/pairs.h"
#include "hadoop/streaming/keys/partitioner.h"
#include "hadoop/streaming/scripts/line_parser.h"
#include "shuffle/collector.h"

// Pairs in a shuffle. A record's key is the number of its reducer, if there are several, and then
// the key as the order encodes it. Where that is not the key itself, the value carries the key.

namespace quern::streaming {

struct Sorting {
  Partitioner partitioner;
  KeyOrder order;
  // The mapper's split, if a combiner's lines are split in another way. The pairs stay as Hadoop
  // cuts them, but they are sorted by the key that this finds in the reducer's line.
  std::optional<LineSplit> mapper_split;

  // The key by which a pair from a combiner is sorted. It lies in the pair or in `room`.
  Str combined_key(const Pair& pair, std::string& room) const;

  bool value_holds_key() const { return order.by != KeyOrder::By::bytes || mapper_split; }
};

// Adds the output of one map task to a shuffle.
class ShuffleWriter : public PairSink {
 public:
  // `place` is that of the task's split in the input. `memory` is for sorting.
  ShuffleWriter(const Sorting& sorting, Shuffle& shuffle, uint64_t place, size_t memory);

  // What follows goes to this reducer whatever its keys, as a combiner's output does.
  void keep_in(uint32_t partition) { partition_ = partition; }
  // Whether that was done to a key that belongs to another reducer.
  bool has_strays() const { return has_strays_; }

  void push(Pairs pairs) override;
  void finish();

 private:
  uint32_t partition_for(Str key);

  const Sorting& sorting_;
  Collector collector_;
  detail::BatchBuffer writer_;
  std::optional<uint32_t> partition_;
  bool has_strays_ = false;
  std::string room_;
};

// One reducer's pairs, in order, from a finished shuffle.
class ShuffleReader : public PairSource {
 public:
  // `count`, if given, is told the size of each batch.
  ShuffleReader(const Sorting& sorting, const Shuffle& shuffle, uint32_t partition,
                std::function<void(uint64_t)> count = {});

  // Whether there were none to begin with.
  bool is_empty() const { return is_empty_; }

  Pairs next() override;

 private:
  std::function<void(uint64_t)> count_;
  std::unique_ptr<Cursor> cursor_;
  Batch first_;
  bool is_empty_;
  size_t prefix_size_;
  bool value_holds_key_;
  PairArray pairs_;
};

}  // namespace quern::streaming
