#include "codecs/decode.h"

#include <gmock/gmock.h>

#include "base/units.h"
#include "runtime/memory_budget.h"
#include "runtime/parallel.h"
#include "support/framings.h"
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
    const std::map<std::string, std::string> commands{{"gz", "gzip"},   {"GZ", "gzip"},
                                                      {"bz2", "bzip2"}, {"xz", "xz"},
                                                      {"zst", "zstd"},  {"lz4", "lz4"}};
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

TEST_P(Compressed, TheNameDoesNotMatter) {
  for (const std::string text : {"", "text\n"}) {
    compress(text);
    for (const char* name : {"x", "x.txt", "x.gz.open", "x.deflate"}) {
      write_file(name, read_file(file));
      EXPECT_EQ(decoded_file(name), text) << name;
    }
    write_file(file, "");
  }
}

TEST_P(Compressed, LineEndsMayFollowAMember) {
  for (const char* line_end : {"\n", "\r\n"}) {
    compress("text\n");
    write_file(file, read_file(file) + line_end);
  }
  EXPECT_EQ(decoded_file(file), "text\ntext\n");
}

TEST_P(Compressed, ACutAnywhereIsAnError) {
  compress("some text\n");
  const std::string whole = read_file(file);
  // Without its magic, a file with that suffix is Hadoop's, where an empty one is sound.
  for (size_t size = file.ends_with("lz4") ? 1 : 0; size < whole.size(); ++size) {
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

INSTANTIATE_TEST_SUITE_P(, Compressed, ::testing::Values("gz", "GZ", "bz2", "xz", "zst", "lz4"));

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

TEST(Xz, AWindowThatNoSuffixForetoldLeavesLessRoomForRuns) {
  const Scratch scratch;
  ASSERT_EQ(shell("echo a | xz -9 >x").status, 0);
  MemoryBudget budget(200 * kMiB, 1);
  EXPECT_NE(budget.try_lease(50 * kMiB), nullptr);
  EXPECT_EQ(decoded_file("x"), "a\n");
  EXPECT_EQ(budget.try_lease(50 * kMiB), nullptr);
  EXPECT_NE(budget.try_lease(10 * kMiB), nullptr);
}

TEST(Zlib, IsKnownWithoutItsSuffix) {
  const Scratch scratch;
  for (const std::string& text : {std::string(), std::string("a"), random_text(1, 100'000)}) {
    write_file("text", text);
    for (const std::string settings : {"0", "1", "5", "9", "6, 9"}) {
      const Outcome packed = shell(
          "python3 -c 'import sys, zlib; "
          "sys.stdout.buffer.write(zlib.compress(sys.stdin.buffer.read(), " +
          settings + "))' <text");
      write_file("x", packed.out);
      EXPECT_TRUE(decoded_file("x") == text) << settings;
    }
  }
}

TEST(Detection, TextThatStartsLikeAMagicStaysText) {
  const Scratch scratch;
  for (const char* start :
       {"BZh", "BZh9", "BZh91AY&Sy", "x^", "x^K", "x\x9C", "HK", "HKC\1", "hb", "80", "8O", "(S",
        "PAR1", "PAR1\1", "ORCL\1", "Obj\1", "ARROW1", "LZ4Block", "P*M"}) {
    for (unsigned size = 0; size < 700; size += 7) {
      std::string rest = random_text(size, size);
      std::erase_if(rest, [](char byte) { return byte == '\1' || byte == '\2'; });  // not text
      const std::string text = start + rest;
      write_file("x", text);
      ASSERT_EQ(decoded_file("x"), text);
    }
  }
}

TEST(Detection, WideTextIsNotHadoopsFraming) {
  const Scratch scratch;
  const std::string text = "ab!!中 " + std::string(3'000'000, 'x');
  write_file("text", text);
  for (const std::string encoding : {"UTF-16BE", "UTF-32BE"}) {
    ASSERT_EQ(shell("iconv -f UTF-8 -t " + encoding + " text >wide").status, 0);
    EXPECT_TRUE(decoded_file("wide", 100'000, {encoding}) == text);
  }
}

// These were written by Hadoop's codecs and by snappy-java.
TEST(Framings, WhatOtherToolsWroteIsRead) {
  for (const std::string name : {"hadoop-lz4", "hadoop-snappy", "snappy"}) {
    std::string expected;
    for (int line = 1; line <= 100; ++line) expected += "line " + std::to_string(line) + '\n';
    EXPECT_EQ(decoded_file(QUERN_SOURCE_DIR "/tests/fuzz/samples/compression/" + name), expected);
  }
}

TEST(Framings, HadoopsBlocksAreReadUnderAnyName) {
  const Scratch scratch;
  const std::string text = random_text(1, 700'000);
  for (const auto codec : {RawCodec::lz4, RawCodec::snappy}) {
    const std::string empty = hadoop_block(codec, "");
    const std::string blocks = hadoop_block(codec, text) + empty + hadoop_block(codec, "end");
    for (const char* name : {"x", "x.lz4", "x.snappy"}) {
      write_file(name, (empty + blocks) += '\n');
      EXPECT_TRUE(decoded_file(name) == text + "end") << name;
    }
    write_file("x", empty);
    EXPECT_EQ(decoded_file("x"), "");
  }
}

TEST(Framings, ACutInsideHadoopsBlockIsAnError) {
  const Scratch scratch;
  for (const auto& [codec, name] :
       {std::pair{RawCodec::lz4, "x.lz4"}, {RawCodec::snappy, "x.snappy"}}) {
    const std::string whole = hadoop_block(codec, "a text of three chunks\n", 10);
    for (size_t size = 1; size < whole.size(); ++size) {
      write_file(name, whole.substr(0, size));
      EXPECT_THAT([&] { decoded_file(name); }, ThrowsMessage<Error>(HasSubstr("cut short")))
          << size;
    }
  }
}

TEST(Framings, SnappysOwnIsChecked) {
  const Scratch scratch;
  const std::string whole = read_file(QUERN_SOURCE_DIR "/tests/fuzz/samples/compression/snappy");
  write_file("x", whole);
  const std::string text = decoded_file("x");
  write_file("x", whole + std::string("\xFE\2\0\0\0\0", 6) + whole + '\n');
  EXPECT_EQ(decoded_file("x"), text + text);
  write_file("x", whole.substr(0, whole.size() - 1));
  EXPECT_THAT([] { decoded_file("x"); }, ThrowsMessage<Error>(HasSubstr("cut short")));
  write_file("x", std::string(whole).replace(whole.find("line"), 1, "L"));
  EXPECT_THAT([] { decoded_file("x"); }, ThrowsMessage<Error>(HasSubstr("damaged")));
}

TEST(Zstd, ADictionaryFrameServesTheFramesAfterIt) {
  const Scratch scratch;
  const std::string text = random_text(1, 200'000);
  write_file("text", text);
  ASSERT_EQ(shell("split -b 2000 text record. && zstd -q --train record.* --maxdict 9000 -o plain "
                  "&& zstd -q plain -o packed && zstd -qc -D plain record.* >records")
                .status,
            0);
  const std::string extension = skippable_frame(0, "ignored");
  for (const char* dictionary : {"plain", "packed"}) {
    const std::string file = skippable_frame(0xD, read_file(dictionary)) + read_file("records");
    write_file("x", file + extension);
    EXPECT_TRUE(decoded_file("x") == text) << dictionary;
    // The frame's magic straddles two reads.
    write_file("x", skippable_frame(0, std::string(128 * 1024 - 10, 'x')) + file);
    EXPECT_TRUE(decoded_file("x") == text) << dictionary;
  }
  EXPECT_THAT([] { decoded_file("records"); }, ThrowsMessage<Error>(HasSubstr("damaged")));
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
