#include "codecs/binary_formats.h"

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/fail.h"

namespace quern {
namespace {

using namespace std::string_view_literals;

struct BinaryFormat {
  std::string_view magic;
  std::string_view name;
  std::string_view remedy;
  // Text may start with a magic that is a word, as ORCL does. Then this must follow somewhere.
  std::string_view proof;
  size_t offset = 0;  // of the magic
};

constexpr std::string_view kNul = "\0"sv;
constexpr std::string_view kUntar = "unpack it with `tar xf` and give the folder";
constexpr std::string_view kUnzip = "unpack it with `unzip` and give the folder";
constexpr std::string_view kUnpack = "unpack it and give the folder";
constexpr std::string_view kExport = "export it as text, CSV or JSON Lines";
constexpr std::string_view kRecompress = "decompress it, or use gzip or zstd";

constexpr auto kBinaryFormats = std::to_array<BinaryFormat>({
    {"ustar\0"sv, "a tar archive", kUntar, "", 257},
    {"ustar  \0"sv, "a tar archive", kUntar, "", 257},
    {"PK\3\4", "a zip archive", kUnzip},
    {"PK\5\6", "a zip archive", kUnzip},
    {"7z\xBC\xAF\x27\x1C", "a 7z archive", kUnpack},
    {"Rar!\x1A\x07", "a RAR archive", kUnpack},
    {"PAR1", "a Parquet file", kExport, kNul},
    {"ORC", "an ORC file", kExport, kNul},
    {"Obj\1", "an Avro file", kExport, "avro."},
    {"ARROW1\0"sv, "an Arrow file", kExport},
    {"SEQ\6", "a Hadoop SequenceFile", "turn it into text with `hadoop fs -text`"},
    {"SQLite format 3\0"sv, "an SQLite database", kExport},
    {"\x1F\x9D", "compressed with `compress`", kRecompress},
    {"\x89LZO\0"sv, "compressed with lzop", kRecompress},
    {"LZIP\1", "compressed with lzip", kRecompress, kNul},
    {"\x5D\0\0\x80\0"sv, "compressed with lzma", kRecompress},
    {"\x02\x21\x4C\x18", "in LZ4's legacy format", kRecompress},
    {"LZ4Block", "in lz4-java's own format", kRecompress, kNul},
    {"\x82SNAPPY\0"sv, "in snappy-java's own format", kRecompress},
});

const BinaryFormat* binary_format_of(std::string_view head) {
  head = head.substr(0, kHeadSize);
  for (const BinaryFormat& format : kBinaryFormats) {
    if (head.size() <= format.offset || head[format.offset] != format.magic[0]) continue;
    if (head.substr(format.offset).starts_with(format.magic) && head.contains(format.proof)) {
      return &format;
    }
  }
  return nullptr;
}

}  // namespace

bool has_binary_bytes(std::string_view bytes) {
  return std::ranges::any_of(bytes, [](char c) {
    return static_cast<uint8_t>(c) < ' ' && c != '\x1B' && !ascii::is_space(c);
  });
}

bool is_binary_format(std::string_view head) { return binary_format_of(head) != nullptr; }

void refuse_binary_format(std::string_view head, const InputFile& input) {
  if (const BinaryFormat* format = binary_format_of(head)) {
    fail("{} is {}; {}", input.label(), format->name, format->remedy);
  }
}

}  // namespace quern
