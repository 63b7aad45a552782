#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace quern {

// Both hashes are the same in every process, so tasks on different machines partition alike.

inline uint64_t hash_bytes(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

// One wide multiplication, folded.
inline uint64_t hash_words(uint64_t low, uint64_t high) {
  low ^= 0xa0761d6478bd642f;
  high ^= 0xe7037ed1a0b428db;
  __extension__ using Wide = unsigned __int128;
  return low * high ^ static_cast<uint64_t>(Wide{low} * high >> 64);
}

}  // namespace quern
