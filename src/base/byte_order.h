#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

// The first four bytes as a number. Any that are missing count as zero.

namespace quern {

inline uint32_t little_endian_32(std::string_view bytes) {
  static_assert(std::endian::native == std::endian::little);
  uint32_t number = 0;
  bytes.copy(reinterpret_cast<char*>(&number), sizeof number);
  return number;
}

inline uint32_t big_endian_32(std::string_view bytes) {
  return std::byteswap(little_endian_32(bytes));
}

}  // namespace quern
