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

  // For a long key this gives a placeholder, which equals no real key. Loops can so do without a
  // branch that they would mispredict, and see to long keys afterwards.
  static PackedKey of(const Record& record) {
    using Words = uint64_t __attribute__((vector_size(16)));
    struct Shape {
      Words mask;
      Words tag;
    };
    static constexpr auto kShapes = [] {
      std::array<Shape, kInlineBytes + 2> shapes{};
      const auto mask = [](size_t bytes) {
        return bytes >= 8 ? ~uint64_t{0} : (uint64_t{1} << 8 * bytes) - 1;
      };
      for (uint64_t size = 0; size <= kInlineBytes; ++size) {
        shapes[size] = {Words{mask(size), mask(std::max<size_t>(size, 8) - 8)},
                        Words{0, size << 56}};
      }
      shapes.back().tag = Words{0, (kInlineBytes + 1) << 56};
      return shapes;
    }();
    const Shape& shape = kShapes[std::min<uint32_t>(record.key_size, kInlineBytes + 1)];
    return std::bit_cast<PackedKey>((detail::load<Words>(record.data) & shape.mask) | shape.tag);
  }

  static PackedKey of_long(Str key) { return {0, hash_bytes(key) | kLongTag}; }

  bool is_long() const { return high >= kLongTag; }
  size_t inline_size() const { return high >> 56; }

  uint64_t hash() const { return hash_words(is_long() ? 0 : low, high); }
};

}  // namespace quern
