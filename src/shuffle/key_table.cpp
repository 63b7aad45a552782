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
  if (index_.data() == nullptr) rebuild_index(capacity());
  // A sparse index has fewer collisions, and costs little while it is small.
  if (index_is_crowded()) rebuild_index(capacity() * (capacity() < kMiB ? 4 : 2));
  entries_.reserve((size_ + 1 + kBatchSize) * stride_, (size_ + 1) * stride_);

  std::array<Lookup, kBatchSize> lookups;
  std::array<Lookup*, kBatchSize> missed;
  const std::span misses(missed.data(), guess(batch, lookups.data(), missed.data()));

  // Long keys have all missed, since they were packed as placeholders. Each kind gets its own loop,
  // as a branch between them would be mispredicted.
  const Slot* const index = index_.as<Slot>();
  std::array<Lookup*, kBatchSize> long_keys;
  size_t long_count = 0;
  size_t short_count = 0;
  for (Lookup* lookup : misses) {
    const size_t is_long = lookup->key.inline_size() > PackedKey::kInlineBytes ? 1 : 0;
    long_keys[long_count] = missed[short_count] = lookup;
    long_count += is_long;
    short_count += 1 - is_long;
    // The next slot is the next best guess. If its tag matches, only an offset is left; if not, the
    // mask points at the dummy entry.
    const Slot next = index[(lookup->hash + 1) & mask_] ^ tag_of(lookup->hash);
    __builtin_prefetch(entry_in(entries_.data(), next & -Slot{next <= kOffsetMask}));
  }
  fetch_long_keys(batch, lookups.data(), std::span(long_keys).first(long_count));

  found_.fresh.fill(false);
  for (const Lookup* lookup : misses.first(short_count)) {
    const size_t i = lookup - lookups.data();
    probe<false>(i, batch[i], lookup->key, lookup->hash);
  }
  for (const Lookup* lookup : std::span(long_keys).first(long_count)) {
    const size_t i = lookup - lookups.data();
    probe<true>(i, batch[i], lookup->key, lookup->hash);
  }
  return found_;
}

// A long key takes three loads, each of which needs the one before.
void KeyTable::fetch_long_keys(Batch batch, const Lookup* first, std::span<Lookup* const> lookups) {
  const Slot* const index = index_.as<Slot>();
  for (Lookup* lookup : lookups) {
    lookup->key = PackedKey::of_long(batch[lookup - first].key());
    lookup->hash = lookup->key.hash();
    __builtin_prefetch(index + (lookup->hash & mask_));
  }
  for (Lookup* lookup : lookups) {
    const Slot home = index[lookup->hash & mask_] ^ tag_of(lookup->hash);
    const Slot next = index[(lookup->hash + 1) & mask_] ^ tag_of(lookup->hash);
    const Slot likely = std::min(home, next);
    lookup->entry = entry_in(entries_.data(), likely & -Slot{likely <= kOffsetMask});
    __builtin_prefetch(lookup->entry);
  }
  for (const Lookup* lookup : lookups) {
    const PaddedStr key = key_at(lookup->entry);
    __builtin_prefetch(key.data());
    __builtin_prefetch(key.data() + key.size());
  }
}

// Three steps run side by side, on records some way apart, so that each finds in the cache what the
// one before asked for.
KeyTable::Lookup** KeyTable::guess(Batch batch, Lookup* lookups, Lookup** missed) {
  constexpr ptrdiff_t kLag = 64;
  const Slot* const index = index_.as<Slot>();
  char* const entries = entries_.data();
  const size_t mask = mask_;
  const Record* record = batch.data();
  char** state = found_.states.data();

  const auto hash = [&](Lookup* lookup) {
    lookup->key = PackedKey::of(*record++);
    lookup->hash = hash_words(lookup->key.low, lookup->key.high);
    __builtin_prefetch(index + (lookup->hash & mask));
  };
  const auto fetch = [&](Lookup* lookup) {
    lookup->entry = entry_in(entries, index[lookup->hash & mask]);
    __builtin_prefetch(lookup->entry);
    __builtin_prefetch(lookup->entry + sizeof(PackedKey));
  };
  const auto check = [&](Lookup* lookup) {
    const auto held = detail::load<PackedKey>(lookup->entry);
    const uint64_t differing = (held.low ^ lookup->key.low) | (held.high ^ lookup->key.high);
    *state++ = lookup->entry + sizeof(PackedKey);
    *missed = lookup;
    missed += differing != 0 ? 1 : 0;
  };

  Lookup* const end = lookups + batch.size();
  Lookup* next = lookups;
  for (; next != end && next - lookups < 2 * kLag; ++next) {
    hash(next);
    if (next - lookups >= kLag) fetch(next - kLag);
  }
  for (; next != end; ++next) {
    hash(next);
    fetch(next - kLag);
    check(next - 2 * kLag);
  }
  for (next = end - std::min(kLag, end - lookups); next != end; ++next) fetch(next);
  for (next = end - std::min(2 * kLag, end - lookups); next != end; ++next) check(next);
  return missed;
}

template <bool kLong>
[[gnu::always_inline]] inline void KeyTable::probe(size_t i, const Record& record, PackedKey key,
                                                   uint64_t hash) {
  Slot* const index = index_.as<Slot>();
  size_t place = hash & mask_;
  for (; index[place] != 0; place = (place + 1) & mask_) {
    if ((index[place] ^ tag_of(hash)) > kOffsetMask) continue;
    char* const entry = entry_in(entries_.data(), index[place]);
    const auto held = detail::load<PackedKey>(entry);
    if (held.high != key.high) continue;
    if (kLong ? detail::equal(key_at(entry), record.key()) : held.low == key.low) {
      // So common keys end up at home. The other stays in reach, as no slot before its new one is
      // free.
      std::swap(index[place], index[hash & mask_]);
      found_.states[i] = entry + sizeof(PackedKey);
      return;
    }
  }

  if constexpr (kLong) {
    key.low = uint64_t{record.key_size} << 32 | long_keys_.size();
    long_keys_.set_end(detail::put_bytes(long_keys_.reserve(record.key_size), record.key()));
  }
  char* const entry = entry_at(size_++);
  index[place] = tag_of(hash) | static_cast<Slot>((entry - entries_.data()) >> 3);
  // The usual small state is cleared without a call; what follows it is not in use yet.
  constexpr size_t kSmallState = 16;
  std::memcpy(entry, &key, sizeof key);
  std::memset(entry + sizeof key, 0, kSmallState);
  if (stride_ > sizeof key + kSmallState) std::memset(entry + sizeof key, 0, stride_ - sizeof key);
  found_.states[i] = entry + sizeof(PackedKey);
  found_.fresh[i] = true;
}

void KeyTable::rebuild_index(size_t capacity) {
  mask_ = capacity - 1;
  index_ = {};
  index_ = Buffer(capacity * sizeof(Slot));
  Slot* const index = index_.as<Slot>();
  std::fill_n(index, capacity, 0);

  std::array<uint64_t, kBatchSize> hashes;
  for (size_t first = 0; first < size_; first += kBatchSize) {
    const size_t count = std::min(kBatchSize, size_ - first);
    for (size_t i = 0; i < count; ++i) {
      hashes[i] = detail::load<PackedKey>(entry_at(first + i)).hash();
      __builtin_prefetch(index + (hashes[i] & mask_));
    }
    for (size_t i = 0; i < count; ++i) {
      size_t place = hashes[i] & mask_;
      while (index[place] != 0) place = (place + 1) & mask_;
      index[place] = tag_of(hashes[i]) | static_cast<Slot>((first + i + 1) * stride_ / 8);
    }
  }
}

size_t KeyTable::footprint() const {
  return capacity() * sizeof(Slot) * (index_is_crowded() ? 4 : 1) + (size_ + kBatchSize) * stride_ +
         long_keys_.size();
}

void KeyTable::clear() {
  drop_index();
  size_ = 0;
  long_keys_.clear();
}

}  // namespace quern
