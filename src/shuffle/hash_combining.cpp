#include <algorithm>
#include <bit>

#include "shuffle/collector.h"
#include "shuffle/combine_table.h"
#include "shuffle/cursors.h"
#include "shuffle/run_buffer.h"

namespace quern {
namespace {

// Keys that stay together under so many hashes are sorted instead.
constexpr unsigned kMostHashes = 4;
// A table takes about this many times the size of its records.
constexpr uint64_t kTableGrowth = 4;

size_t table_memory(const Workspace& workspace) {
  return std::min(workspace.budget.read_bytes(), KeyTable::kLargest);
}

ShuffleSpec with_next_hash(ShuffleSpec spec) {
  if (++spec.hash_number == kMostHashes) spec.arrangement = Arrangement::by_key;
  return spec;
}

// Partitions what did not fit in a table into smaller buckets, and combines those one at a time.
class Overflow : public Cursor {
 public:
  Overflow(std::unique_ptr<Cursor> table, Cursor& rest, uint64_t bytes, const ShuffleSpec& spec,
           Workspace& workspace)
      : shuffle_(with_next_hash(spec), workspace) {
    const size_t buckets =
        std::clamp<size_t>(std::bit_ceil(bytes * kTableGrowth / table_memory(workspace)), 4,
                           bucket_count(workspace.budget));
    const auto buffer = make_run_buffer(shuffle_.spec(), buckets);
    const auto store = [&](Cursor& records) {
      for (Batch batch = records.next(); !batch.empty(); batch = records.next()) {
        buffer->push(batch);
        if (buffer->footprint() > table_memory(workspace)) shuffle_.add(buffer->take_run());
      }
    };
    store(*table);
    table.reset();
    store(rest);
    shuffle_.add(buffer->take_run());
    shuffle_.finish(1);
    partitions_ = make_partitions(std::array<const Shuffle*, 1>{&shuffle_}, buckets);
  }

  Batch next() override {
    while (true) {
      if (const Batch batch = cursor_ ? cursor_->next() : Batch(); !batch.empty()) return batch;
      cursor_.reset();
      if (next_partition_ == partitions_.size()) return {};
      cursor_ = shuffle_.open(partitions_[next_partition_++]);
    }
  }

 private:
  Shuffle shuffle_;
  std::vector<Partition> partitions_;
  size_t next_partition_ = 0;
  std::unique_ptr<Cursor> cursor_;
};

// Groups some hash buckets, by a shuffle of their own. They are usually so small that its table
// stays in the cache.
class BucketGroups : public Cursor {
 public:
  BucketGroups(Cursor& records, ShuffleSpec spec, Workspace& workspace)
      : shuffle_(std::move(spec), workspace) {
    {
      Collector collector(shuffle_, workspace.budget.read_bytes());
      push_all(records, collector);
      collector.finish();
    }
    shuffle_.finish(1);
    groups_ = shuffle_.open({});
  }

  Batch next() override { return groups_->next(); }

 private:
  Shuffle shuffle_;
  std::unique_ptr<Cursor> groups_;
};

}  // namespace

std::unique_ptr<Cursor> group_by_hash(std::unique_ptr<Cursor> records, ShuffleSpec spec,
                                      Workspace& workspace) {
  spec.arrangement = Arrangement::by_key;
  spec.census = nullptr;  // it has seen these keys
  return std::make_unique<BucketGroups>(*records, std::move(spec), workspace);
}

std::unique_ptr<Cursor> combine_by_hash(std::unique_ptr<Cursor> records, uint64_t bytes,
                                        const ShuffleSpec& spec, Workspace& workspace) {
  constexpr size_t kUsualRecordSize = 16;
  const size_t memory = table_memory(workspace);
  const size_t room = memory / (64 + 2 * spec.combiner->traits.state_size);
  auto table =
      std::make_unique<CombineTable>(*spec.combiner, std::min(bytes / kUsualRecordSize, room));
  for (Batch batch = records->next(); !batch.empty(); batch = records->next()) {
    table->push(batch);
    if (table->footprint() > memory) {
      return std::make_unique<Overflow>(std::move(table), *records, bytes, spec, workspace);
    }
  }
  return table;
}

}  // namespace quern
