#include "shuffle/key_table.h"

#include <atomic>
#include <bit>

namespace quern {
namespace {

constexpr size_t kFirstCapacity = 1024;
// Look-ups in flight: enough to hide a trip to memory, and no more than a core can track.
constexpr size_t kPrefetchDistance = 24;

PackedKey& key_in(char* slot) { return *reinterpret_cast<PackedKey*>(slot); }

int index_shift(size_t capacity) { return 64 - std::countr_zero(capacity); }

uint64_t new_seed() {
  static std::atomic<uint64_t> tables{0};
  return hash_words(++tables, 0);
}

}  // namespace

KeyTable::KeyTable(size_t state_size)
    : stride_(sizeof(PackedKey) + (state_size + 7) / 8 * 8),
      seed_(new_seed()),
      capacity_(kFirstCapacity),
      slots_(capacity_ * stride_) {}

const KeyTable::Found& KeyTable::find_or_insert(Batch batch) {
  if (must_grow()) grow();
  const size_t stride = stride_;
  char* const first = slot_at(0);
  char* const end = slot_at(capacity_);
  const int shift = index_shift(capacity_);
  const uint64_t seed = seed_;

  std::array<PackedKey, kBatchSize> keys;
  std::array<char*, kBatchSize + kPrefetchDistance> homes;
  for (size_t i = 0; i < batch.size(); ++i) {
    keys[i] = PackedKey::of(batch[i]);
    homes[i] = first + (keys[i].hash(seed) >> shift) * stride;
    if (i < kPrefetchDistance) __builtin_prefetch(homes[i]);
  }
  std::fill_n(&homes[batch.size()], kPrefetchDistance, first);

  size_t added = 0;
  for (size_t i = 0; i < batch.size(); ++i) {
    __builtin_prefetch(homes[i + kPrefetchDistance]);
    __builtin_prefetch(homes[i + kPrefetchDistance] + 2 * stride - 1);
    const PackedKey key = keys[i];
    char* slot = homes[i];
    bool fresh = false;
    while (true) {
      PackedKey& held = key_in(slot);
      if (((held.high ^ key.high) | (held.low ^ key.low)) == 0 && !key.is_long()) [[likely]] {
        break;
      }
      if (held.high == 0) {
        held = {key.is_long() ? store_long_key(batch[i].key()) : key.low, key.high};
        fresh = true;
        ++added;
        break;
      }
      if (key.is_long() && held.high == key.high && long_key(held.low) == batch[i].key()) break;
      slot = slot + stride == end ? first : slot + stride;
    }
    found_.states[i] = slot + sizeof(PackedKey);
    found_.fresh[i] = fresh;
  }
  size_ += added;
  return found_;
}

PaddedStr KeyTable::long_key(uint64_t offset) const {
  const char* at = long_keys_.data() + offset;
  const uint64_t size = detail::take_number(at);
  return {at, size};
}

uint64_t KeyTable::store_long_key(PaddedStr key) {
  const uint64_t offset = long_keys_size_;
  long_keys_.reserve(offset + detail::kMaxNumberSize + key.size());
  char* const bytes = detail::put_number(long_keys_.data() + offset, key.size());
  long_keys_size_ = detail::put_bytes(bytes, key) - long_keys_.data();
  return offset;
}

size_t KeyTable::footprint() const {
  return capacity_ * stride_ * (must_grow() ? 3 : 1) + long_keys_size_;
}

// The index is the top of the hash, so both tables are walked from front to back.
void KeyTable::grow() {
  const size_t capacity = 2 * capacity_;
  const int shift = index_shift(capacity);
  Buffer slots(capacity * stride_);
  for (size_t from = 0; from < capacity_;) {
    for (const Entry& entry : list(from)) {
      const char* const old = entry.state - sizeof(PackedKey);
      size_t index = detail::load<PackedKey>(old).hash(seed_) >> shift;
      while (key_in(slots.data() + index * stride_).high != 0) index = (index + 1) & (capacity - 1);
      char* const slot = slots.data() + index * stride_;
      for (size_t at = 0; at < stride_; at += 8) std::memcpy(slot + at, old + at, 8);
    }
  }
  slots_ = std::move(slots);
  capacity_ = capacity;
}

std::span<const KeyTable::Entry> KeyTable::list(size_t& slot) {
  // Whether a slot is taken is a coin toss, so find the taken ones without a branch.
  std::array<char*, kBatchSize> taken;
  size_t count = 0;
  char* at = slot_at(slot);
  for (char* const end = slot_at(capacity_); at != end && count < kBatchSize; at += stride_) {
    taken[count] = at;
    count += key_in(at).high != 0 ? 1 : 0;
  }
  slot = (at - slot_at(0)) / stride_;
  for (size_t i = 0; i < count; ++i) {
    const PackedKey& key = key_in(taken[i]);
    listed_[i] = {key.is_long() ? long_key(key.low) : PaddedStr(taken[i], key.inline_size()),
                  taken[i] + sizeof(PackedKey)};
  }
  return {listed_.data(), count};
}

void KeyTable::clear() {
  std::memset(slots_.data(), 0, capacity_ * stride_);
  size_ = 0;
  long_keys_size_ = 0;
}

}  // namespace quern
