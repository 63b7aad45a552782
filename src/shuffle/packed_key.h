#pragma once

#include <array>

#include "base/hash.h"
#include "shuffle/spec.h"

namespace quern {

// A key in two words. Up to 15 bytes are held whole, with a last byte of their size plus one, and
// compare without touching other memory. Of a longer key, `high` holds a hash. `high` is never 0.
struct PackedKey {
  static constexpr size_t kInlineBytes = 15;
  static constexpr uint64_t kLongTag = uint64_t{0xFF} << 56;

  uint64_t low;
  uint64_t high;

  static PackedKey of(const Record& record) {
    static constexpr auto kMasks = [] {
      std::array<std::array<uint64_t, 2>, kInlineBytes + 1> masks{};
      for (size_t size = 0; size < masks.size(); ++size) {
        for (size_t i = 0; i < size; ++i) masks[size][i / 8] |= uint64_t{0xFF} << (i % 8 * 8);
      }
      return masks;
    }();
    const uint64_t size = record.key_size;
    if (size > kInlineBytes) [[unlikely]] {
      return {0, hash_bytes(record.key()) | kLongTag};
    }
    return {detail::load<uint64_t>(record.data) & kMasks[size][0],
            (detail::load<uint64_t>(record.data + 8) & kMasks[size][1]) | (size + 1) << 56};
  }

  bool is_long() const { return high >= kLongTag; }
  size_t inline_size() const { return (high >> 56) - 1; }

  // The high bits are the good ones. Of a long key, `low` is ignored and free for other use.
  uint64_t hash(uint64_t seed) const { return hash_words((is_long() ? 0 : low) ^ seed, high); }
};

}  // namespace quern
