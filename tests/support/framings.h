#pragma once

#include <lz4.h>
#include <snappy-c.h>

#include <bit>
#include <cstdint>
#include <string>

// Writes the framings for which there is no common command.

namespace quern::test {

enum class RawCodec : uint8_t { lz4, snappy };

inline std::string four_bytes(size_t number, std::endian order) {
  auto word = static_cast<uint32_t>(number);
  if (order != std::endian::native) word = std::byteswap(word);
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

inline std::string hadoop_block(RawCodec codec, const std::string& text,
                                size_t chunk_size = 200'000) {
  std::string block = four_bytes(text.size(), std::endian::big);
  for (size_t begin = 0; begin < text.size(); begin += chunk_size) {
    const std::string part = text.substr(begin, chunk_size);
    size_t size = snappy_max_compressed_length(part.size());
    std::string chunk(size, '\0');
    if (codec == RawCodec::snappy) {
      snappy_compress(part.data(), part.size(), chunk.data(), &size);
    } else {
      size = LZ4_compress_default(part.data(), chunk.data(), static_cast<int>(part.size()),
                                  static_cast<int>(size));
    }
    block += four_bytes(size, std::endian::big) + chunk.substr(0, size);
  }
  return block;
}

// zstd's and LZ4's, of which there are 16 kinds.
inline std::string skippable_frame(unsigned kind, const std::string& bytes) {
  return four_bytes(0x184D2A50 + kind, std::endian::little) +
         four_bytes(bytes.size(), std::endian::little) + bytes;
}

}  // namespace quern::test
