#include "codecs/chunk_decoders.h"

#include <isa-l/crc.h>
#include <lz4.h>
#include <snappy-c.h>

#include <algorithm>
#include <optional>
#include <string>

#include "base/byte_order.h"
#include "base/units.h"
#include "codecs/binary_formats.h"
#include "runtime/buffer.h"

namespace quern {
namespace {

// Hadoop's chunks hold 256 KiB unless a site says otherwise, and Snappy's own 64 KiB.
constexpr size_t kLargestChunk = 16 * kMiB;
constexpr size_t kNumberSize = 4;

// Decodes a chunk into `room`. Nothing if it is damaged, or holds more than `most` bytes.
using ChunkCodec = std::optional<std::string_view> (*)(std::string_view chunk, size_t most,
                                                       Buffer& room);

std::optional<std::string_view> decode_snappy(std::string_view chunk, size_t most, Buffer& room) {
  size_t size = 0;
  if (snappy_uncompressed_length(chunk.data(), chunk.size(), &size) != SNAPPY_OK || size > most) {
    return std::nullopt;
  }
  room.reserve(size, 0);
  if (snappy_uncompress(chunk.data(), chunk.size(), room.data(), &size) != SNAPPY_OK) {
    return std::nullopt;
  }
  return std::string_view(room.data(), size);
}

std::optional<std::string_view> decode_lz4(std::string_view chunk, size_t most, Buffer& room) {
  room.reserve(most, 0);
  const int size = LZ4_decompress_safe(chunk.data(), room.data(), static_cast<int>(chunk.size()),
                                       static_cast<int>(most));
  if (size < 0) return std::nullopt;
  return std::string_view(room.data(), size);
}

// Gathers the input into fields, each of which gives the size of the next. The first is a number.
class FieldDecoder : public Decoder {
 public:
  Step step(std::span<char>& in, std::span<char>& out) override {
    const bool has_ended = in.empty();
    while (unread_.empty()) {
      const size_t count = std::min(wanted_ - field_.size(), in.size());
      field_.append(in.data(), count);
      in = in.subspan(count);
      if (field_.size() < wanted_) {
        const bool is_whole =
            has_ended && may_end() && field_.find_first_not_of("\r\n") == std::string::npos;
        return is_whole ? Step::member_ended : Step::more;
      }
      last_field_.swap(field_);
      field_.clear();
      const std::optional<Taken> taken = take(last_field_);
      if (!taken) return Step::damaged;
      wanted_ = taken->next_size;
      unread_ = taken->text;
    }
    const size_t count = unread_.copy(out.data(), out.size());
    unread_.remove_prefix(count);
    out = out.subspan(count);
    return Step::more;
  }

 protected:
  struct Taken {
    size_t next_size = kNumberSize;
    std::string_view text;  // valid until the next field is taken
  };

 private:
  // Nothing if the field is damaged.
  virtual std::optional<Taken> take(std::string_view field) = 0;
  virtual bool may_end() const = 0;

  size_t wanted_ = kNumberSize;
  std::string field_;
  std::string last_field_;
  std::string_view unread_;
};

// A chunk is a type byte and a size of three bytes, then its body.
class SnappyFraming : public FieldDecoder {
  static constexpr uint8_t kCompressed = 0;
  static constexpr uint8_t kStored = 1;
  static constexpr uint8_t kFirstSkippable = 0x80;
  static constexpr uint8_t kIdentifier = 0xFF;

  static uint32_t masked_checksum(std::string_view text) {
    auto* const bytes = reinterpret_cast<unsigned char*>(const_cast<char*>(text.data()));
    return std::rotr(~crc32_iscsi(bytes, static_cast<int>(text.size()), ~0U), 15) + 0xA282EAD8;
  }

  std::optional<Taken> take(std::string_view field) override {
    if (!type_) {
      type_ = static_cast<uint8_t>(field[0]);
      const bool is_known = *type_ <= kStored || *type_ >= kFirstSkippable;
      if (has_begun_ ? !is_known : type_ != kIdentifier) return std::nullopt;
      return Taken{.next_size = little_endian_32(field) >> 8};
    }
    const uint8_t type = *std::exchange(type_, std::nullopt);
    has_begun_ = true;
    if (type == kIdentifier && field != "sNaPpY") return std::nullopt;
    if (type >= kFirstSkippable) return Taken{};
    if (field.size() < kNumberSize) return std::nullopt;
    const std::string_view body = field.substr(kNumberSize);
    const auto text = type == kCompressed ? decode_snappy(body, kLargestChunk, room_) : body;
    if (!text || masked_checksum(*text) != little_endian_32(field)) return std::nullopt;
    return Taken{.text = *text};
  }

  bool may_end() const override { return has_begun_ && !type_; }

  bool has_begun_ = false;
  std::optional<uint8_t> type_;  // of the chunk whose body comes next
  Buffer room_;
};

// Snappy's worst case, which is worse than LZ4's.
bool is_chunk_size(size_t size, size_t left_of_block) {
  return size > 0 && size <= snappy_max_compressed_length(std::min(left_of_block, kLargestChunk));
}

// A block is the size of its text, then chunks until that is reached, each after its own size.
class HadoopFraming : public FieldDecoder {
 public:
  explicit HadoopFraming(ChunkCodec codec) : codec_(codec) {}

 private:
  std::optional<Taken> take(std::string_view field) override {
    if (left_of_block_ == 0) {
      left_of_block_ = big_endian_32(field);
      return Taken{};
    }
    if (!std::exchange(is_chunk_next_, !is_chunk_next_)) {
      if (!is_chunk_size(big_endian_32(field), left_of_block_)) return std::nullopt;
      return Taken{.next_size = big_endian_32(field)};
    }
    const auto text = codec_(field, std::min(left_of_block_, kLargestChunk), room_);
    if (!text) return std::nullopt;
    left_of_block_ -= text->size();
    return Taken{.text = *text};
  }

  bool may_end() const override { return left_of_block_ == 0; }

  ChunkCodec codec_;
  size_t left_of_block_ = 0;
  bool is_chunk_next_ = false;
  Buffer room_;
};

bool starts_hadoop_blocks(PeekableStream& stored, ChunkCodec codec) {
  const std::string_view head = stored.peek(kHeadSize);
  // An empty part is a block of size 0. It may stand alone, or be joined with others.
  if (head.size() == kNumberSize) return big_endian_32(head) == 0;
  const size_t block =
      std::min(head.find_first_not_of('\0'), head.size()) / kNumberSize * kNumberSize;
  const size_t chunk = block + 2 * kNumberSize;
  // With either codec, a chunk that starts with 0 holds no text.
  if (chunk >= head.size() || head[chunk] == '\0') return false;
  const size_t block_size = big_endian_32(head.substr(block));
  const size_t chunk_size = big_endian_32(head.substr(block + kNumberSize));
  if (!is_chunk_size(chunk_size, block_size)) return false;
  const std::string_view bytes = stored.peek(chunk + chunk_size).substr(chunk, chunk_size);
  Buffer room;
  return bytes.size() == chunk_size && codec(bytes, std::min(block_size, kLargestChunk), room);
}

}  // namespace

std::unique_ptr<Decoder> make_snappy_decoder() { return std::make_unique<SnappyFraming>(); }

std::unique_ptr<Decoder> make_hadoop_snappy_decoder() {
  return std::make_unique<HadoopFraming>(decode_snappy);
}

std::unique_ptr<Decoder> make_hadoop_lz4_decoder() {
  return std::make_unique<HadoopFraming>(decode_lz4);
}

bool starts_hadoop_snappy(PeekableStream& stored) {
  return starts_hadoop_blocks(stored, decode_snappy);
}

bool starts_hadoop_lz4(PeekableStream& stored) { return starts_hadoop_blocks(stored, decode_lz4); }

}  // namespace quern
