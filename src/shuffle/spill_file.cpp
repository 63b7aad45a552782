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

// Where compression saves little, it is tried on only one block in so many.
constexpr int kBlocksPerTrial = 32;

// A block is stored after its checksum, and is compressed if it is then smaller.
char* put_block(char* out, Str block, bool compress) {
  const auto size = static_cast<int>(block.size());
  char* const packed = out + kChecksumSize;
  size_t packed_size =
      compress ? LZ4_compress_fast(block.data(), packed, size, size - 1, kAcceleration) : 0;
  if (packed_size == 0) packed_size = block.copy(packed, block.size());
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
      pending.reserve(size + kChecksumSize + block.size, size);
      char* const begin = pending.data() + size;
      const bool compress = blocks_until_trial_-- <= 0;
      const char* const end = put_block(begin, Str(memory + block.offset, block.size), compress);
      block.spilled_size = static_cast<uint32_t>(end - begin);
      if (compress)
        blocks_until_trial_ = block.spilled_size < block.size / 3 * 2 ? 0 : kBlocksPerTrial;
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
  const bool is_compressed = block.spilled_size < kChecksumSize + block.size;
  const size_t room = is_compressed ? block.size : 0;
  buffer.reserve(room + block.spilled_size, 0);
  char* const stored = buffer.data() + room;
  const Str packed(stored + kChecksumSize, block.spilled_size - kChecksumSize);
  const auto size = static_cast<int>(block.size);
  const bool sound =
      file_.read_at(block.offset, {stored, block.spilled_size}) == block.spilled_size &&
      detail::load<uint64_t>(stored) == hash_bytes(packed) &&
      (!is_compressed || LZ4_decompress_safe(packed.data(), buffer.data(),
                                             static_cast<int>(packed.size()), size) == size);
  if (!sound) fail<SystemError>("{} came back damaged; check that disk", file_.name());
  return is_compressed ? Str(buffer.data(), block.size) : packed;
}

}  // namespace quern
