#pragma once

#include <array>

#include "base/units.h"
#include "runtime/buffer.h"
#include "shuffle/packed_key.h"

namespace quern {

// Maps keys to a few bytes of state.
//
// Entries, each a packed key and its state, lie side by side in the order they were added, so the
// common keys share cache lines. A small open-addressing index points at them. Most of a batch is
// looked up without a branch, and with its cache lines fetched ahead.
class KeyTable {
 public:
  // Empty the table before its footprint passes this.
  static constexpr size_t kLargest = 224 * kMiB;

  struct Found {
    std::array<char*, kBatchSize> states;  // valid until the next look-up
    std::array<bool, kBatchSize> fresh;    // the key is new, and its state all zero
  };

  KeyTable(size_t state_size, size_t expected_keys);

  const Found& find_or_insert(Batch batch);

  size_t size() const { return size_; }
  PaddedStr key(size_t entry) const { return key_at(entry_at(entry)); }
  char* state(size_t entry) const { return entry_at(entry) + sizeof(PackedKey); }

  // The memory needed to take another batch.
  size_t footprint() const;

  // For when only `key` and `state` are needed until the table is cleared.
  void drop_index() { index_ = {}; }

  // Keeps the memory of the entries.
  void clear();

 private:
  // A slot of the index holds an entry's offset, in words, and a few bits of its hash; or 0. No
  // entry has offset 0: a dummy is there, which equals no key.
  using Slot = uint32_t;
  static constexpr int kOffsetBits = 25;
  static constexpr Slot kOffsetMask = (Slot{1} << kOffsetBits) - 1;

  struct Lookup {
    alignas(16) PackedKey key;
    uint64_t hash;
    char* entry;
  };

  static Slot tag_of(uint64_t hash) { return static_cast<Slot>(hash >> 32) & ~kOffsetMask; }
  char* entry_at(size_t entry) const { return entries_.data() + (entry + 1) * stride_; }
  static char* entry_in(char* entries, Slot slot) {
    return entries + size_t{slot & kOffsetMask} * 8;
  }

  PaddedStr key_at(const char* entry) const {
    const auto key = detail::load<PackedKey>(entry);
    // By index, since a branch would be mispredicted where both kinds are common.
    const std::array<PaddedStr, 2> kinds{
        PaddedStr(entry, key.inline_size()),
        PaddedStr(long_keys_.data() + (key.low & 0xFFFFFFFF & -uint64_t{key.is_long()}),
                  key.low >> 32)};
    return kinds[key.is_long() ? 1 : 0];
  }

  size_t capacity() const { return mask_ + 1; }
  bool index_is_crowded() const { return 2 * (size_ + kBatchSize) > capacity(); }
  void rebuild_index(size_t capacity);
  // Takes each key to be the one in its home slot, as the common keys are.
  // Lists the look-ups for which that is wrong, and returns the end of the list.
  Lookup** guess(Batch batch, Lookup* lookups, Lookup** missed);
  void fetch_long_keys(Batch batch, const Lookup* first, std::span<Lookup* const> lookups);
  template <bool kLong>
  void probe(size_t i, const Record& record, PackedKey key, uint64_t hash);

  size_t stride_;
  size_t size_ = 0;
  size_t mask_ = 0;  // from a hash to its home slot
  Buffer index_;
  Buffer entries_;
  ByteLog long_keys_;  // an entry's `low` holds a size and an offset in here
  Found found_;
};

}  // namespace quern
