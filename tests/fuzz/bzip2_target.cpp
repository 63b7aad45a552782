#include <gtest/gtest.h>

#include "base/units.h"
#include "codecs/decoders.h"
#include "codecs/decompress.h"
#include "fuzz/targets.h"
#include "runtime/page_pool.h"

namespace quern::test {
namespace {

constexpr size_t kLargestText = 20'000;

// Member by member, as the library reads it. Nothing if it is damaged or too large.
std::optional<std::string> decode_plainly(std::string packed) {
  std::string text(kLargestText, '\0');
  std::span<char> in = packed;
  std::span<char> out = text;
  do {
    if (make_bzip2_member_decoder()->step(in, out) != Step::member_ended) return std::nullopt;
    while (!in.empty() && kMemberPadding.contains(in.front())) in = in.subspan(1);
  } while (!in.empty());
  return text.substr(0, text.size() - out.size());
}

}  // namespace

void fuzz_bzip2(Str bytes) {
  page_pool().limit(16 * kMiB);
  const auto expected = decode_plainly(std::string(bytes));
  std::string text(kLargestText, '\0');
  try {
    text.resize(decompress(stream_of(std::string(bytes)), "a.bz2")->read(text));
    EXPECT_TRUE(text.size() == kLargestText || text == expected);
  } catch (const DamagedData&) {
    EXPECT_EQ(expected, std::nullopt);
  }
}

}  // namespace quern::test
