#include "codecs/compression.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/ascii.h"
#include "base/byte_order.h"
#include "base/units.h"
#include "codecs/binary_formats.h"
#include "codecs/chunk_decoders.h"

namespace quern {
namespace {

using namespace std::string_view_literals;

constexpr Compression kGzip{"gzip", make_gzip_decoder};
constexpr Compression kZlib{"zlib", make_zlib_decoder};
constexpr Compression kBzip2{"bzip2", make_bzip2_decoder, true};
constexpr Compression kXz{"xz", make_xz_decoder, true};
constexpr Compression kZstd{"zstd", make_zstd_decoder, true};
constexpr Compression kLz4{"LZ4", make_lz4_decoder, true};
constexpr Compression kSnappy{"Snappy", make_snappy_decoder};
constexpr Compression kHadoopLz4{"Hadoop LZ4", make_hadoop_lz4_decoder, true};
constexpr Compression kHadoopSnappy{"Hadoop Snappy", make_hadoop_snappy_decoder};

struct Sign {
  std::string_view bytes;
  const Compression* compression;
};

constexpr auto kSuffixes = std::to_array<Sign>({{".gz", &kGzip},
                                                {".gzip", &kGzip},
                                                {".tgz", &kGzip},
                                                {".deflate", &kZlib},
                                                {".bz2", &kBzip2},
                                                {".bzip2", &kBzip2},
                                                {".xz", &kXz},
                                                {".zst", &kZstd},
                                                {".zstd", &kZstd},
                                                {".sz", &kSnappy},
                                                {".lz4", &kHadoopLz4},
                                                {".snappy", &kHadoopSnappy}});

constexpr std::string_view kLz4Magic = "\x04\x22\x4D\x18";

// No text starts with one of these.
constexpr auto kMagics = std::to_array<Sign>({{"\x1F\x8B\x08", &kGzip},
                                              {"\xFD\x37zXZ\0"sv, &kXz},
                                              {"\x28\xB5\x2F\xFD", &kZstd},
                                              {kLz4Magic, &kLz4},
                                              {"\xFF\x06\0\0sNaPpY"sv, &kSnappy}});

// The magic of the file and of its first block are all printable. But after the block's checksum
// comes an offset below 900,000, whose first byte is lower than any in text.
bool starts_bzip2(std::string_view head) {
  if (head.size() < 14 || !head.starts_with("BZh") || !ascii::is_digit(head[3])) return false;
  const std::string_view mark = head.substr(4, 6);
  return mark == "\x17\x72\x45\x38\x50\x90" ||
         (mark == "1AY&SY" && head.size() > 14 && (head[14] & 0x7F) <= 900'000 >> 17);
}

// The header is two bytes, such as "x^" or "HK", and text can pass for deflate for a while. So the
// data must also end with the right checksum, or be sound all through a head that is not text.
bool starts_zlib(std::string_view head) {
  if (head.size() < 8 || (head[0] & 0x8F) != 8 || (big_endian_32(head) >> 16) % 31 != 0) {
    return false;
  }
  std::string packed(head);
  std::string text(64 * kKiB, '\0');
  std::span<char> in = packed;
  std::span<char> out = text;
  const Step step = make_zlib_decoder()->step(in, out);
  if (step != Step::more) return step == Step::member_ended;
  return head.size() == kHeadSize && has_binary_bytes(head) &&
         std::ranges::any_of(head, [](char c) { return (c & 0x80) != 0; });
}

// zstd and LZ4 share these frames, so what follows decides. pzstd and .warc.zst begin with one.
const Compression* compression_after_skippable_frame(std::string_view head) {
  if (head.size() < 8 || little_endian_32(head) >> 4 != 0x184D2A5) return nullptr;
  const size_t end = std::min(head.size(), size_t{8} + little_endian_32(head.substr(4)));
  return head.substr(end).starts_with(kLz4Magic) ? &kLz4 : &kZstd;
}

}  // namespace

const Compression* compression_by_suffix(std::string_view path) {
  const size_t dot = path.rfind('.');
  if (dot == 0 || dot == std::string_view::npos) return nullptr;
  for (const auto& [suffix, compression] : kSuffixes) {
    if (ascii::equals(path.substr(dot), suffix)) return compression;
  }
  return nullptr;
}

const Compression* compression_by_content(PeekableStream& stored) {
  const std::string_view head = stored.peek(kHeadSize);
  for (const auto& [magic, compression] : kMagics) {
    if (head.starts_with(magic)) return compression;
  }
  if (starts_bzip2(head)) return &kBzip2;
  if (starts_zlib(head)) return &kZlib;
  if (const Compression* found = compression_after_skippable_frame(head)) return found;
  if (starts_hadoop_snappy(stored)) return &kHadoopSnappy;
  return starts_hadoop_lz4(stored) ? &kHadoopLz4 : nullptr;
}

const Compression* compression_of(PeekableStream& stored, std::string_view path) {
  if (const Compression* found = compression_by_content(stored)) return found;
  const Compression* const named = compression_by_suffix(path);
  return named != nullptr && is_binary_format(stored.peek(kHeadSize)) ? nullptr : named;
}

}  // namespace quern
