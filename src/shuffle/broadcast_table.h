#pragma once

#include <quern/detail/flow.h>

#include "shuffle/shuffle.h"

namespace quern::detail {

// All records of a finished shuffle, to be found by key. It fills the slot for as long as it lives.
class BroadcastTable {
 public:
  // Throws if they take more than other broadcasts have left of the budget's pool.
  BroadcastTable(BroadcastSlot& slot, const Shuffle& shuffle);
  BroadcastTable(const BroadcastTable&) = delete;
  ~BroadcastTable();

  PaddedStr find(PaddedStr key) const;

 private:
  // It is followed by the key and the values.
  struct Header {
    uint32_t key_size;
    uint32_t values_size;
  };

  size_t size() const { return entries_.size() + (mask_ + 1) * sizeof(uint64_t); }
  void build_index(size_t keys);

  BroadcastSlot& slot_;
  Workspace& workspace_;
  ByteLog entries_;
  // Open addressing. A cell has an entry's offset plus one, under some bits of the key's hash that
  // spare most misses a look at the entry; 0 is empty.
  Buffer index_;
  size_t mask_ = 0;
  MemoryBudget::Lease lease_;
};

}  // namespace quern::detail
