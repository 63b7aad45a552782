#pragma once

#include <optional>
#include <string>

#include "base/buffer.h"
#include "shuffle/key_sort.h"
#include "shuffle/run.h"

namespace quern {

// Holds records as they come, and arranges them into a run. Records of one key keep their order.
class RecordBuffer {
 public:
  // `buckets` is a power of two, for the arrangement by hash.
  RecordBuffer(const ShuffleSpec& spec, size_t buckets) : spec_(spec), buckets_(buckets) {}

  void push(Batch batch);

  size_t records() const { return count_; }

  // The memory needed to make a run of what is held.
  size_t footprint() const { return 2 * (size_ + count_ * sizeof(SortEntry)); }

  // Leaves the buffer empty.
  Run take_run();

 private:
  template <typename Prefix>
  void append(Batch batch, Prefix prefix_of);
  std::span<SortEntry> entries() const { return {entries_.as<SortEntry>(), count_}; }
  Record record_at(const SortEntry& entry) const;
  void drop_unneeded_keys();
  Run gather() const;
  Run scatter_to_buckets() const;

  const ShuffleSpec& spec_;
  size_t buckets_;
  Buffer bytes_;  // for each record: the value's size, the key, the value
  size_t size_ = 0;
  Buffer entries_;
  size_t count_ = 0;
  size_t run_size_ = 0;
  Buffer scratch_;
  std::optional<std::string> last_needed_key_;
};

}  // namespace quern
