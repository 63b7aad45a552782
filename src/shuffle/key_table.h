#pragma once

#include <array>

#include "base/buffer.h"
#include "shuffle/packed_key.h"

namespace quern {

// Maps keys to a few bytes of state. It is an open-addressing table with the packed key and the
// state side by side, so a look-up touches one cache line, and it looks up a batch at a time so
// that those lines can be fetched ahead.
class KeyTable {
 public:
  struct Found {
    std::array<char*, kBatchSize> states;  // valid until the next look-up
    std::array<bool, kBatchSize> fresh;    // the key is new, and its state all zero
  };

  struct Entry {
    PaddedStr key{nullptr, 0};
    const char* state = nullptr;
  };

  explicit KeyTable(size_t state_size);

  const Found& find_or_insert(Batch batch);

  size_t size() const { return size_; }

  // The memory needed to take another batch, growing if need be.
  size_t footprint() const;

  // Lists the next entries, in no order. `slot` starts at 0; the result is empty at the end.
  std::span<const Entry> list(size_t& slot);

  // Keeps the capacity.
  void clear();

 private:
  bool must_grow() const { return (size_ + kBatchSize) * 8 > capacity_ * 5; }
  void grow();
  char* slot_at(size_t index) const { return slots_.data() + index * stride_; }
  PaddedStr long_key(uint64_t offset) const;
  uint64_t store_long_key(PaddedStr key);

  size_t stride_;
  // Each table has its own, since keys listed from one would pile up in another with the same.
  uint64_t seed_;
  size_t capacity_;
  size_t size_ = 0;
  Buffer slots_;
  Buffer long_keys_;  // a slot's `low` is an offset in here
  size_t long_keys_size_ = 0;
  Found found_;
  std::array<Entry, kBatchSize> listed_;
};

}  // namespace quern
