#include "shuffle/collector.h"

#include <algorithm>

#include "runtime/runtime.h"
#include "shuffle/combine_table.h"

namespace quern {
namespace {

// More memory than this gains nothing: cache misses cost what the longer runs save.
constexpr size_t kLargestGroupTable = 128 * kMiB;
constexpr size_t kLargestSortBuffer = 128 * kMiB;
constexpr size_t kLargestBucketBuffer = 20 * kMiB;
constexpr size_t kFirstSortBuffer = 6 * kMiB;  // times the number of threads

// Aggregating stops where most keys are new, and is tried again after this many times as many
// records as the attempt took.
constexpr int64_t kBypassFactor = 64;
constexpr size_t kKeysPerVerdict = 64 * 1024;
constexpr size_t kKeysBeyondCache = 400 * 1024;
constexpr size_t kIndexBytesOfKey = 16;

}  // namespace

Collector::Collector(Shuffle& shuffle, size_t memory)
    : Collector(shuffle.spec(), shuffle.workspace().budget, memory,
                [&shuffle](Run run) { shuffle.add(std::move(run)); }) {
  shuffle_ = &shuffle;
}

Collector::Collector(const ShuffleSpec& spec, const MemoryBudget& budget, size_t memory,
                     std::function<void(Run)> add_run)
    : spec_(spec),
      add_run_(std::move(add_run)),
      memory_(memory),
      buckets_(bucket_count(budget)),
      aggregator_(make_aggregator()),
      buffer_(make_run_buffer(spec, buckets_)),
      most_buffered_(SIZE_MAX) {
  if (spec.census) sampler_.emplace(*spec.census);
  // An early run tells the buffer which keys it can drop from then on.
  if (spec.keys_needed > 0 && spec.keys_needed < buffer_limit()) {
    most_buffered_ = 2 * spec.keys_needed + 16 * kBatchSize;
  }
}

bool Collector::combines_in_place() const {
  return spec_.combiner && spec_.combiner->traits.state_size > 0;
}

// If so, the two share the memory. Otherwise they take turns.
bool Collector::drains_into_buffer() const {
  return combines_in_place() || spec_.arrangement == Arrangement::by_hash;
}

std::unique_ptr<Aggregator> Collector::make_aggregator() const {
  if (combines_in_place()) return std::make_unique<CombineTable>(*spec_.combiner, 0);
  return spec_.combiner || spec_.packs_values ? make_group_table(spec_) : nullptr;
}

size_t Collector::buffer_limit() const {
  const size_t room = drains_into_buffer() ? memory_ / 3 : memory_;
  if (spec_.arrangement != Arrangement::by_key) return std::min(room, kLargestBucketBuffer);
  if (shuffle_ == nullptr) return std::min(room, kLargestSortBuffer);
  // A buffer that stays in the cache sorts fastest. It grows with the shuffle, to keep the runs
  // few, and with the threads, since a run is cut into a partition for every few blocks.
  const size_t threads = shuffle_->workspace().budget.workers();
  return std::min({room, kLargestSortBuffer,
                   std::max(kFirstSortBuffer * threads, shuffle_->size() / (4 * threads))});
}

void Collector::enter(Position begin, Position end) {
  if (breaks_always_ || (begin != run_end_ && spec_.order_matters)) {
    flush();
    run_begin_ = begin;
    records_in_range_ = 0;
  }
  run_end_ = end;
}

bool Collector::wants_long_ranges() const {
  return spec_.order_matters && records_in_range_ > 16 * kBatchSize;
}

void Collector::push(Batch batch) {
  throw_if_cancelled();
  records_in_range_ += batch.size();
  if (sampler_) sampler_->add(batch);
  if (aggregator_ && left_to_bypass_ <= 0) return aggregate(batch);
  store(batch);
  left_to_bypass_ -= std::ssize(batch);
  if (aggregator_ && left_to_bypass_ <= 0 && !drains_into_buffer()) {
    drain_buffer();
    buffer_ = make_run_buffer(spec_, buckets_);  // lets go of the memory
  }
}

void Collector::aggregate(Batch batch) {
  aggregator_->push(batch);
  aggregated_ += batch.size();
  const size_t keys = aggregator_->keys();
  const size_t room = std::min(drains_into_buffer() ? memory_ / 3 * 2 : memory_,
                               combines_in_place() ? KeyTable::kLargest : kLargestGroupTable);
  const bool full = aggregator_->footprint() > room;
  bool futile = false;
  if (full || keys >= 2 * keys_at_verdict_ + kKeysPerVerdict) {
    const uint64_t records = aggregated_ - aggregated_at_verdict_;
    const uint64_t new_keys = keys - keys_at_verdict_;
    // A table that is still in the cache is worth keeping for a few repeats.
    const uint64_t percent = full || keys >= kKeysBeyondCache ? 60 : 95;
    const bool will_fit = will_hold_all_keys(records - new_keys, records, room);
    futile = new_keys * 100 > records * percent && (full || !will_fit);
    keys_at_verdict_ = keys;
    aggregated_at_verdict_ = aggregated_;
  }
  if (futile) left_to_bypass_ = kBypassFactor * static_cast<int64_t>(aggregated_);
  if (full || futile) {
    drain_aggregator();
    aggregator_ = make_aggregator();  // lets go of the memory
  }
}

// Where keys are drawn evenly from a fixed set, such as customers, the share of repeats is the
// share of that set that the table holds. That gives its size, and most keys being new so far does
// not matter if all will fit. Where there is no such set, as with pairs of words, the estimate
// grows.
bool Collector::will_hold_all_keys(uint64_t repeats, uint64_t records, size_t room) {
  const uint64_t keys = aggregator_->keys();
  const uint64_t earlier =
      std::exchange(estimated_keys_, (keys + keys_at_verdict_) / 2 * records / (repeats + 1));
  return combines_in_place() && (earlier == 0 || estimated_keys_ < earlier / 2 * 3) &&
         estimated_keys_ <
             room / (sizeof(PackedKey) + spec_.combiner->traits.state_size + kIndexBytesOfKey);
}

void Collector::store(Batch batch) {
  buffer_->push(batch);
  if (buffer_->records() > most_buffered_) {
    most_buffered_ *= 2;
    drain_buffer();
  } else if (buffer_->footprint() > buffer_limit()) {
    drain_buffer();
  }
}

void Collector::drain_aggregator() {
  const auto to_buffer = [&](Batch batch) { store(batch); };
  if (auto run = aggregator_->drain(to_buffer)) {
    spec_.arrangement == Arrangement::by_hash ? for_each_batch(*run, to_buffer)
                                              : add_run(std::move(*run));
  }
  estimated_keys_ = 0;
  aggregated_ = aggregated_at_verdict_ = keys_at_verdict_ = 0;
}

void Collector::drain_buffer() {
  if (buffer_->records() > 0) add_run(buffer_->take_run());
}

void Collector::add_run(Run run) {
  run.position = run_begin_;
  add_run_(std::move(run));
}

void Collector::flush() {
  if (aggregator_) drain_aggregator();
  drain_buffer();
}

void Collector::finish() {
  flush();
  if (sampler_) sampler_->finish();
}

}  // namespace quern
