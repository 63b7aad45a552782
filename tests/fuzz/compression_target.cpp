#include <gtest/gtest.h>

#include "base/units.h"
#include "codecs/binary_formats.h"
#include "codecs/compression.h"
#include "codecs/decompress.h"
#include "fuzz/targets.h"
#include "runtime/page_pool.h"
#include "runtime/window_pool.h"
#include "support/framings.h"
#include "text/utf8.h"

namespace quern::test {
namespace {

constexpr size_t kMostUnpacked = 50'000;

// Nothing if it is damaged or too large.
std::optional<std::string> unpack_in_steps(Str bytes, const std::string& name, size_t step) {
  std::string text;
  std::string piece(step, '\0');
  try {
    const auto file = detect_and_decompress(stream_of(std::string(bytes)), {.path = name});
    while (const size_t size = file.bytes->read(piece)) {
      text.append(piece, 0, size);
      if (text.size() > kMostUnpacked) return std::nullopt;
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  return text;
}

}  // namespace

void fuzz_compression(Str bytes) {
  page_pool().limit(16 * kMiB);
  window_pool().limit(64 * kMiB, true);
  for (const char* name : {"x", "x.lz4", "x.snappy", "x.sz"}) {
    EXPECT_EQ(unpack_in_steps(bytes, name, 1 + bytes.size() % 97),
              unpack_in_steps(bytes, name, 4096));
  }
  if (is_valid_text(bytes) && !has_binary_bytes(bytes)) {
    PeekableStream text(std::string(bytes), nullptr);
    EXPECT_EQ(compression_by_content(text), nullptr);
  }
  if (bytes.empty() || bytes.size() > kMostUnpacked) return;
  for (const auto codec : {RawCodec::lz4, RawCodec::snappy}) {
    EXPECT_EQ(unpack_in_steps(hadoop_block(codec, std::string(bytes), 300), "x", 4096), bytes);
  }
}

}  // namespace quern::test
