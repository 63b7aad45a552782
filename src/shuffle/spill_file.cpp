#include "shuffle/spill_file.h"

#include <lz4.h>

#include "base/fail.h"
#include "base/hash.h"

namespace quern {
namespace {

constexpr size_t kChecksumSize = sizeof(uint64_t);
constexpr size_t kWriteSize = 256 * kKiB;
// Spills mostly stay in the page cache, so time matters more than size.
constexpr int kAcceleration = 8;

char* put_compressed(char* out, Str block) {
  const auto size = static_cast<int>(block.size());
  char* const packed = out + kChecksumSize;
  const int packed_size =
      LZ4_compress_fast(block.data(), packed, size, LZ4_compressBound(size), kAcceleration);
  const uint64_t checksum = hash_bytes(Str(packed, packed_size));
  std::memcpy(out, &checksum, kChecksumSize);
  return packed + packed_size;
}

}  // namespace

void SpillFile::write(std::span<Block> blocks, const char* memory) {
  Buffer pending;
  while (!blocks.empty()) {
    size_t size = 0;
    size_t count = 0;
    for (; count < blocks.size() && size < kWriteSize; ++count) {
      Block& block = blocks[count];
      pending.reserve(size + kChecksumSize + LZ4_compressBound(static_cast<int>(block.size)), size);
      char* const begin = pending.data() + size;
      const char* const end = put_compressed(begin, Str(memory + block.offset, block.size));
      block.spilled_size = static_cast<uint32_t>(end - begin);
      block.offset = size;
      size += block.spilled_size;
    }
    const uint64_t offset = size_.fetch_add(size);
    file_.write_at(offset, Str(pending.data(), size));
    for (Block& block : blocks.first(count)) block.offset += offset;
    blocks = blocks.subspan(count);
  }
}

Str SpillFile::read(const Block& block, Buffer& buffer) const {
  buffer.reserve(size_t{block.size} + block.spilled_size, 0);
  char* const stored = buffer.data() + block.size;
  const Str packed(stored + kChecksumSize, block.spilled_size - kChecksumSize);
  const auto size = static_cast<int>(block.size);
  const bool sound =
      file_.read_at(block.offset, {stored, block.spilled_size}) == block.spilled_size &&
      detail::load<uint64_t>(stored) == hash_bytes(packed) &&
      LZ4_decompress_safe(packed.data(), buffer.data(), static_cast<int>(packed.size()), size) ==
          size;
  if (!sound) fail<SystemError>("{} came back damaged; check that disk", file_.name());
  return {buffer.data(), block.size};
}

}  // namespace quern
