#pragma once

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "shuffle/spec.h"

namespace quern {

// A key in two words. Up to 15 bytes are held whole, with their size in the last byte, and compare
// without touching other memory. Of a longer key, `high` holds a hash and `low` is free for use.
struct PackedKey {
  static constexpr size_t kInlineBytes = 15;
  static constexpr uint64_t kLongTag = uint64_t{0xFF} << 56;

  uint64_t low;
  uint64_t high;

  bool is_long() const { return high >= kLongTag; }
  size_t inline_size() const { return high >> 56; }

  uint64_t hash() const { return hash_words(is_long() ? 0 : low, high); }
};

// Packs the keys of a batch, and calls `visit(i, key, hash)` for each. It is called a second time
// for a long key, and that call counts: this way the first loop has no branch to mispredict.
template <typename Visit>
void pack_keys(Batch batch, Visit visit) {
  struct alignas(32) Shape {
    PackedKey mask;
    uint64_t tag;
  };
  static constexpr auto kShapes = [] {
    std::array<Shape, PackedKey::kInlineBytes + 1> shapes{};
    for (uint64_t size = 0; size < shapes.size(); ++size) {
      for (size_t i = 0; i < size; ++i) {
        (i < 8 ? shapes[size].mask.low : shapes[size].mask.high) |= uint64_t{0xFF} << (i % 8 * 8);
      }
      shapes[size].tag = size << 56;
    }
    return shapes;
  }();

  uint32_t all_sizes = 0;
  for (size_t i = 0; i < batch.size(); ++i) {
    const Record& record = batch[i];
    all_sizes |= record.key_size;
    const Shape& shape = kShapes[record.key_size % kShapes.size()];
    const PackedKey key{detail::load<uint64_t>(record.data) & shape.mask.low,
                        (detail::load<uint64_t>(record.data + 8) & shape.mask.high) | shape.tag};
    visit(i, key, hash_words(key.low, key.high));
  }
  if (all_sizes <= PackedKey::kInlineBytes) return;

  std::array<uint16_t, kBatchSize> long_keys;
  size_t count = 0;
  for (size_t i = 0; i < batch.size(); ++i) {
    long_keys[count] = static_cast<uint16_t>(i);
    count += batch[i].key_size > PackedKey::kInlineBytes ? 1 : 0;
  }
  for (const size_t i : std::span(long_keys).first(count)) {
    const PackedKey key{~uint64_t{0}, hash_bytes(batch[i].key()) | PackedKey::kLongTag};
    visit(i, key, key.hash());
  }
}

}  // namespace quern
