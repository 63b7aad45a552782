#include "shuffle/key_table.h"

#include <bit>

namespace quern {

KeyTable::KeyTable(size_t state_size, size_t expected_keys)
    : stride_(sizeof(PackedKey) + (state_size + 7) / 8 * 8),
      entries_((expected_keys + 1 + kBatchSize) * stride_) {
  *entries_.as<PackedKey>() = {0, PackedKey::kLongTag - 1};
  rebuild_index(std::bit_ceil(2 * (expected_keys + 2 * kBatchSize)));
}

const KeyTable::Found& KeyTable::find_or_insert(Batch batch) {
  // A sparse index has fewer collisions, and costs little while it is small.
  if (index_is_crowded()) rebuild_index(capacity_ * (capacity_ < 512 * kKiB ? 4 : 2));
  entries_.reserve((size_ + 1 + kBatchSize) * stride_, (size_ + 1) * stride_);

  const Slot* const index = index_.as<Slot>();
  char* const entries = entries_.data();
  const int shift = shift_;
  std::array<PackedKey, kBatchSize> keys;
  std::array<uint64_t, kBatchSize> hashes;
  pack_keys(batch, [&](size_t i, PackedKey key, uint64_t hash) {
    keys[i] = key;
    hashes[i] = hash;
    __builtin_prefetch(index + (hash >> shift));
  });

  // Guess that each key is the one in its home slot. The common keys came first, so they are.
  char** const states = found_.states.data();
  for (size_t i = 0; i < batch.size(); ++i) {
    const Slot slot = index[hashes[i] >> shift] ^ tag_of(hashes[i]);
    char* const entry = entries + size_t{slot <= kOffsetMask ? slot : 0} * 8;
    states[i] = entry + sizeof(PackedKey);
    __builtin_prefetch(entry);
    __builtin_prefetch(entry + sizeof(PackedKey));
  }

  std::array<uint16_t, kBatchSize> missed;
  size_t misses = 0;
  for (size_t i = 0; i < batch.size(); ++i) {
    const auto held = detail::load<PackedKey>(states[i] - sizeof(PackedKey));
    missed[misses] = static_cast<uint16_t>(i);
    misses += ((held.low ^ keys[i].low) | (held.high ^ keys[i].high)) != 0 ? 1 : 0;
  }

  found_.fresh.fill(false);
  for (const size_t i : std::span(missed).first(misses)) probe(i, batch[i], keys[i], hashes[i]);
  return found_;
}

inline void KeyTable::probe(size_t i, const Record& record, PackedKey key, uint64_t hash) {
  Slot* const index = index_.as<Slot>();
  size_t place = hash >> shift_;
  for (; index[place] != 0; place = (place + 1) & (capacity_ - 1)) {
    if ((index[place] ^ tag_of(hash)) > kOffsetMask) continue;
    char* const entry = entry_in(index[place]);
    const auto held = detail::load<PackedKey>(entry);
    if (held.high != key.high) continue;
    if (key.is_long() ? detail::equal(key_at(entry), record.key()) : held.low == key.low) {
      found_.states[i] = entry + sizeof(PackedKey);
      return;
    }
  }

  if (key.is_long()) {
    key.low = long_keys_.size();
    char* const out = long_keys_.reserve(detail::kMaxNumberSize + record.key_size);
    long_keys_.set_end(detail::put_bytes(detail::put_number(out, record.key_size), record.key()));
  }
  char* const entry = entry_at(size_++);
  index[place] = tag_of(hash) | static_cast<Slot>((entry - entries_.data()) / 8);
  // The usual small state is cleared without a call; what follows it is not in use yet.
  const std::array<uint64_t, 4> fresh{key.low, key.high};
  std::memcpy(entry, fresh.data(), sizeof fresh);
  if (stride_ > sizeof fresh) std::memset(entry + sizeof fresh, 0, stride_ - sizeof fresh);
  found_.states[i] = entry + sizeof(PackedKey);
  found_.fresh[i] = true;
}

void KeyTable::rebuild_index(size_t capacity) {
  capacity_ = capacity;
  shift_ = 64 - std::countr_zero(capacity);
  index_ = {};
  index_ = Buffer(capacity * sizeof(Slot));
  Slot* const index = index_.as<Slot>();
  std::fill_n(index, capacity, 0);

  std::array<uint64_t, kBatchSize> hashes;
  for (size_t first = 0; first < size_; first += kBatchSize) {
    const size_t count = std::min(kBatchSize, size_ - first);
    for (size_t i = 0; i < count; ++i) {
      hashes[i] = detail::load<PackedKey>(entry_at(first + i)).hash();
      __builtin_prefetch(index + (hashes[i] >> shift_));
    }
    for (size_t i = 0; i < count; ++i) {
      size_t place = hashes[i] >> shift_;
      while (index[place] != 0) place = (place + 1) & (capacity - 1);
      index[place] = tag_of(hashes[i]) | static_cast<Slot>((first + i + 1) * stride_ / 8);
    }
  }
}

size_t KeyTable::footprint() const {
  return capacity_ * sizeof(Slot) * (index_is_crowded() ? 4 : 1) + (size_ + kBatchSize) * stride_ +
         long_keys_.size();
}

void KeyTable::clear() {
  std::fill_n(index_.as<Slot>(), capacity_, 0);
  size_ = 0;
  long_keys_.clear();
}

}  // namespace quern
