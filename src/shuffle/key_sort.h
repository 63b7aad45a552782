#pragma once

#include <quern/detail/bytes.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace quern {

inline constexpr size_t kPrefixBytes = 7;

// A number that sorts as the key does: its first seven bytes, then how many it has, up to eight.
// Reads eight bytes, whatever the size.
inline uint64_t sort_prefix(const char* key, size_t size) {
  static constexpr auto kMasks = [] {
    std::array<uint64_t, kPrefixBytes + 2> masks{};
    for (size_t i = 0; i < masks.size(); ++i) {
      masks[i] = ~(~uint64_t{0} >> 8 * std::min(i, kPrefixBytes));
    }
    return masks;
  }();
  size = std::min(size, kPrefixBytes + 1);
  return (std::byteswap(detail::load<uint64_t>(key)) & kMasks[size]) | size;
}

// Whether keys that share this prefix are equal.
inline bool is_whole_key(uint64_t prefix) { return (prefix & 0xFF) <= kPrefixBytes; }

struct SortEntry {
  uint64_t prefix;
  uint32_t offset;  // of the key
  uint32_t key_size;
};

// A stable sort by the keys at `base`. `scratch` has room for as many entries. The prefixes are
// left meaningless.
void sort_keys(std::span<SortEntry> entries, SortEntry* scratch, const char* base);

// Calls `visit(key)` in the order of the entries. Each key is fetched ahead, with `before` bytes.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_fetched(std::span<const SortEntry> entries,
                                                    const char* base, size_t before, Visit visit) {
  constexpr size_t kAhead = 24;
  for (size_t i = 0; i < entries.size(); ++i) {
    const char* const ahead = base + entries[std::min(i + kAhead, entries.size() - 1)].offset;
    __builtin_prefetch(ahead - before);
    __builtin_prefetch(ahead + PaddedStr::kPadding - 1);
    visit(PaddedStr(base + entries[i].offset, entries[i].key_size));
  }
}

}  // namespace quern
