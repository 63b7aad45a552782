#pragma once

#include <functional>
#include <memory>

#include "shuffle/aggregator.h"
#include "shuffle/key_census.h"
#include "shuffle/run_buffer.h"
#include "shuffle/shuffle.h"

namespace quern {

// The map side of a shuffle, for one thread: aggregates records while that pays, and adds a run
// whenever its memory is full.
class Collector : public BatchSink {
 public:
  // `memory` is the part of `budget` that it may use.
  Collector(const ShuffleSpec& spec, const MemoryBudget& budget, size_t memory,
            std::function<void(Run)> add_run);
  Collector(Shuffle& shuffle, size_t memory);

  // The records that follow come from `begin` up to `end`. Where order matters, a run holds one
  // unbroken range of input, so that merging runs in order keeps every key's values in order.
  void enter(Position begin, Position end);

  // Makes each call of `enter` begin a run, as if another task had taken over.
  void break_always() { breaks_always_ = true; }

  void push(Batch batch) override;

  void finish();

  // Whether input should come in long ranges, because each break would end a sizeable run.
  bool wants_long_ranges() const;

 private:
  bool combines_in_place() const;
  bool drains_into_buffer() const;
  bool will_hold_all_keys(uint64_t repeats, uint64_t records, size_t room);
  std::unique_ptr<Aggregator> make_aggregator() const;
  size_t buffer_limit() const;
  void aggregate(Batch batch);
  void store(Batch batch);
  void drain_aggregator();
  void drain_buffer();
  void add_run(Run run);
  void flush();

  const ShuffleSpec& spec_;
  std::function<void(Run)> add_run_;
  const Shuffle* shuffle_ = nullptr;  // if the runs go to one
  size_t memory_;
  size_t buckets_;
  std::optional<KeySampler> sampler_;
  std::unique_ptr<Aggregator> aggregator_;  // may be null
  std::unique_ptr<RunBuffer> buffer_;
  size_t most_buffered_;                // records
  uint64_t aggregated_ = 0;             // records since the aggregator was drained
  uint64_t aggregated_at_verdict_ = 0;  // when it was last asked whether that pays
  uint64_t keys_at_verdict_ = 0;
  uint64_t estimated_keys_ = 0;  // in the whole input
  int64_t left_to_bypass_ = 0;   // records that go straight to the buffer
  uint64_t records_in_range_ = 0;
  bool breaks_always_ = false;
  Position run_begin_;
  Position run_end_;
};

}  // namespace quern
