#include "io/decode.h"

#include <gmock/gmock.h>

#include "base/parallel.h"
#include "support/oracle.h"
#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string decoded_file(const std::string& path, size_t step = 1000,
                         const Decoding& decoding = {}) {
  const InputFile input{.path = path};
  const auto stream = decode(open_stream(input), input, decoding);
  std::string text;
  std::string piece(step, '\0');
  while (const size_t count = stream->read(piece)) text.append(piece, 0, count);
  return text;
}

class Compressed : public ::testing::TestWithParam<const char*> {
 protected:
  // Appends a member.
  void compress(const std::string& text) const {
    write_file("plain", text);
    const std::map<std::string, std::string> commands{
        {"gz", "gzip"}, {"GZ", "gzip"}, {"bz2", "bzip2"}, {"xz", "xz"}, {"zst", "zstd"}};
    ASSERT_EQ(shell(commands.at(GetParam()) + " -c plain >>" + file).status, 0);
  }

  Scratch scratch;
  std::string file = std::string("file.") + GetParam();
};

TEST_P(Compressed, EveryMemberIsRead) {
  const std::string large = random_text(1, 500'000);
  for (const std::string& text : {large, std::string(), std::string("x"), large}) compress(text);
  EXPECT_TRUE(decoded_file(file) == large + "x" + large);
}

TEST_P(Compressed, ACutAnywhereIsAnError) {
  compress("some text\n");
  const std::string whole = read_file(file);
  for (size_t size = 0; size < whole.size(); ++size) {
    write_file(file, whole.substr(0, size));
    EXPECT_THAT([&] { decoded_file(file); }, ThrowsMessage<Error>(HasSubstr("cut short"))) << size;
  }
}

TEST_P(Compressed, DamageIsAnError) {
  compress(random_text(1, 5000));
  const std::string whole = read_file(file);
  for (const std::string& damaged : {whole.substr(0, 900) + "????" + whole.substr(904),
                                     whole + "bytes that follow the last member"}) {
    write_file(file, damaged);
    EXPECT_THAT([&] { decoded_file(file); }, ThrowsMessage<Error>(HasSubstr(file)));
  }
}

INSTANTIATE_TEST_SUITE_P(, Compressed, ::testing::Values("gz", "GZ", "bz2", "xz", "zst"));

TEST(Bzip2, BlocksAreDecodedSideBySide) {
  const Scratch scratch;
  const std::string text =
      random_text(3, 900'000) + std::string(6'000'000, 'a') + random_text(4, 300'000);
  write_file("text", text);
  ASSERT_EQ(
      shell("{ bzip2 -1 <text; bzip2 </dev/null; head -c 9 /dev/zero; bzip2 <text; } >text.bz2")
          .status,
      0);
  const std::string packed = read_file("text.bz2");
  for (const unsigned helpers : {3, 0}) {
    limit_helper_threads(helpers);
    write_file("text.bz2", packed);
    EXPECT_TRUE(decoded_file("text.bz2", 70'000) == text + text);
    for (const size_t place : {packed.size() / 4, packed.size() - 2}) {
      write_file("text.bz2",
                 std::string(packed).replace(place, 1, 1, static_cast<char>(~packed[place])));
      EXPECT_THAT([] { decoded_file("text.bz2", 70'000); },
                  ThrowsMessage<Error>(HasSubstr("damaged")));
    }
  }
}

// A block lists the bytes that it uses as bits, sixteen to a row, and these spell the mark of a
// block.
TEST(Bzip2, ABlockMayHoldWhatLooksLikeAMark) {
  const Scratch scratch;
  std::string text;
  for (int bit = 0; bit < 48; ++bit) {
    if ((0x314159265359 >> (47 - bit) & 1) != 0) text += static_cast<char>(' ' + bit);
  }
  write_file("text", text);
  ASSERT_EQ(shell("bzip2 text").status, 0);
  EXPECT_EQ(decoded_file("text.bz2"), text);
}

TEST(Gzip, AHeaderMayStraddleTwoReads) {
  const Scratch scratch;
  ASSERT_EQ(shell("echo text >a-long-file-name && gzip a-long-file-name").status, 0);
  const std::string member = read_file("a-long-file-name.gz");
  for (size_t before_end = 0; before_end <= member.size(); ++before_end) {
    write_file("two.gz",
               (member + std::string(128 * 1024 - member.size() - before_end, '\0')) += member);
    EXPECT_EQ(decoded_file("two.gz"), "text\ntext\n") << before_end;
  }
}

TEST(Encodings, AByteOrderMarkDecides) {
  const Scratch scratch;
  const std::string text = random_text(2, 200'000);
  write_file("plain", "\uFEFF" + text);
  for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
    ASSERT_EQ(shell("iconv -f UTF-8 -t " + encoding + " plain >marked").status, 0);
    EXPECT_TRUE(decoded_file("marked", 7, {"windows-1252"}) == text) << encoding;
  }
}

TEST(Encodings, WhatCannotBeDecodedStaysInvalid) {
  const Scratch scratch;
  write_file("file", std::string("\xFF\xFE"
                                 "a\0\0\xD8"
                                 "b\0c",
                                 9));
  EXPECT_EQ(decoded_file("file"),
            "a\xFF"
            "b\xFF");
}

}  // namespace
}  // namespace quern::test
