#include "shuffle/collector.h"

#include <algorithm>
#include <bit>

#include "shuffle/key_table.h"

namespace quern {
namespace {

// More memory than this gains nothing: cache misses cost what the longer runs save.
constexpr size_t kLargestAggregator = KeyTable::kLargest;
constexpr size_t kLargestSortBuffer = 128 * kMiB;
constexpr size_t kLargestBucketBuffer = 20 * kMiB;

// Aggregating stops where most keys are new, and is tried again after this many times as many
// records as the attempt took.
constexpr int64_t kBypassFactor = 64;
constexpr size_t kKeysPerVerdict = 64 * 1024;
constexpr size_t kKeysBeyondCache = 400 * 1024;

std::unique_ptr<Aggregator> make_aggregator(const ShuffleSpec& spec) {
  if (spec.combiner && spec.combiner->traits.state_size > 0) {
    return make_combine_table(*spec.combiner, 0);
  }
  return spec.combiner || spec.packs_values ? make_group_table(spec) : nullptr;
}

}  // namespace

size_t bucket_count(const MemoryBudget& budget) {
  return std::clamp<size_t>(std::bit_floor(budget.collect_bytes() / (32 * kKiB)), 16, 1024);
}

Collector::Collector(Shuffle& shuffle, size_t memory)
    : Collector(shuffle.spec(), shuffle.workspace().budget, memory,
                [&shuffle](Run run) { shuffle.add(std::move(run)); }) {}

Collector::Collector(const ShuffleSpec& spec, const MemoryBudget& budget, size_t memory,
                     std::function<void(Run)> add_run)
    : spec_(spec),
      add_run_(std::move(add_run)),
      aggregator_limit_(std::min(memory / 3 * 2, kLargestAggregator)),
      aggregator_(make_aggregator(spec)),
      buffer_(spec.arrangement == Arrangement::by_hash ? make_bucket_buffer(bucket_count(budget))
                                                       : make_sort_buffer(spec)),
      most_buffered_(SIZE_MAX) {
  buffer_limit_ =
      std::min(aggregator_ ? memory / 3 : memory,
               spec.arrangement == Arrangement::by_key ? kLargestSortBuffer : kLargestBucketBuffer);
  // An early run tells the buffer which keys it can drop from then on.
  if (spec.keys_needed > 0 && spec.keys_needed < buffer_limit_) {
    most_buffered_ = 2 * spec.keys_needed + 16 * kBatchSize;
  }
}

void Collector::enter(Position begin, Position end) {
  if (breaks_always_ || (begin != run_end_ && spec_.order_matters)) {
    flush();
    run_begin_ = begin;
    records_in_stretch_ = 0;
  }
  run_end_ = end;
}

bool Collector::wants_long_stretches() const {
  return spec_.order_matters && records_in_stretch_ > 16 * kBatchSize;
}

void Collector::push(Batch batch) {
  records_in_stretch_ += batch.size();
  if (aggregator_ && left_to_bypass_ <= 0) {
    aggregate(batch);
  } else {
    left_to_bypass_ -= std::ssize(batch);
    store(batch);
  }
}

void Collector::aggregate(Batch batch) {
  aggregator_->push(batch);
  aggregated_ += batch.size();
  const size_t keys = aggregator_->keys();
  const bool full = aggregator_->footprint() > aggregator_limit_;
  bool futile = false;
  if (full || keys >= 2 * keys_at_verdict_ + kKeysPerVerdict) {
    // A table that is still in the cache is worth keeping for a few repeats.
    const uint64_t percent = full || keys >= kKeysBeyondCache ? 60 : 95;
    futile = (keys - keys_at_verdict_) * 100 > (aggregated_ - aggregated_at_verdict_) * percent;
    keys_at_verdict_ = keys;
    aggregated_at_verdict_ = aggregated_;
  }
  if (futile) left_to_bypass_ = kBypassFactor * static_cast<int64_t>(aggregated_);
  if (full || futile) {
    drain_aggregator();
    aggregator_ = make_aggregator(spec_);  // lets go of the memory
  }
}

void Collector::store(Batch batch) {
  buffer_->push(batch);
  if (buffer_->records() > most_buffered_) {
    most_buffered_ *= 2;
    add_run();
  } else if (buffer_->footprint() > buffer_limit_) {
    add_run();
  }
}

void Collector::drain_aggregator() {
  for (Batch batch = aggregator_->next(); !batch.empty(); batch = aggregator_->next()) store(batch);
  aggregated_ = aggregated_at_verdict_ = keys_at_verdict_ = 0;
}

void Collector::add_run() {
  if (buffer_->records() == 0) return;
  Run run = buffer_->take_run();
  run.position = run_begin_;
  add_run_(std::move(run));
}

void Collector::flush() {
  if (aggregator_) drain_aggregator();
  add_run();
}

}  // namespace quern
