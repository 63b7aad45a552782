#pragma once

#include <quern/detail/bytes.h>

#include <algorithm>
#include <span>

namespace quern {

inline constexpr size_t kPrefixBytes = 7;

// A number that sorts as the key does: its first seven bytes, then how many it has, up to eight.
// Reads eight bytes, whatever the size.
inline uint64_t sort_prefix(const char* key, size_t size) {
  const size_t bytes = std::min(size, kPrefixBytes);
  const uint64_t head = __builtin_bswap64(detail::load<uint64_t>(key));
  return (head & ~(~uint64_t{0} >> (8 * bytes))) | std::min(size, kPrefixBytes + 1);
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

}  // namespace quern
