#include <algorithm>

#include "cli/command.h"
#include "runtime/record_limit.h"
#include "support/oracle.h"
#include "text/line_cuts.h"

namespace quern::test {
namespace {

class LongLines : public Command {
 protected:
  // Its second line is longer than the least budget can hold.
  LongLines() {
    line_ = random_text(1, 3'500'000);
    std::ranges::replace_if(line_, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    write_file("long", "first line\r\n" + line_ + "\r\nlast line");
  }

  static void expect_however_cut(const std::string& job, const std::string& expected) {
    for (const char* input :
         {"long -j 1", "long -j 3 --split-size 300K", "- -j 2 --split-size 70K <long"}) {
      EXPECT_TRUE(output_of("quern " + job + " --memory 8M " + input) == expected)
          << job << ' ' << input;
    }
  }

  const std::string& line() const { return line_; }

 private:
  std::string line_;
};

TEST_F(LongLines, TheWordJobsReadThemInPieces) {
  // The same words, on lines that are short.
  output_of("tr ' ' '\\n' <long >short");
  for (const std::string job :
       {"wordcount", "wordcount --words whitespace", "charcount", "bigrams -n 3 --top 0"}) {
    expect_however_cut(job, output_of("quern " + job + " short"));
  }
  expect_however_cut("linecount", "line\t3\n");
  output_of("mkdir each; split -l 1 long each/; sed -i 's/ /\\n/g' each/*");
  expect_however_cut("bigrams --within-lines --top 0", output_of("quern bigrams --top 0 each"));
}

TEST_F(LongLines, EachPieceHasTheNumberOfItsLine) {
  write_file("long", "one\n" + std::string(3'000'000, ',') + "two" + std::string(3'000'000, ',') +
                         "two\nthree");
  expect_however_cut("lineindex", "one\t1\nthree\t3\ntwo\t2,2\n");
}

TEST_F(LongLines, TextWithoutAsciiIsCutToo) {
  std::string text;
  for (int i = 0; i < 400'000; ++i) text += "中文，";
  write_file("long", text);
  expect_however_cut("wordcount", "中文\t400000\n");
}

TEST_F(LongLines, AreNotCutInsideARunThatIsSegmentedOrAtAJoiner) {
  std::string text;
  for (int i = 0; i < 100'000; ++i) text += "我们喜欢数据，می\u200Cرود،";
  write_file("long", text);
  expect_however_cut("wordcount",
                     "می\u200Cرود\t100000\n喜欢\t100000\n我们\t100000\n数据\t100000\n");
  expect_however_cut("bigrams",
                     "喜欢 数据\t100000\n我们 喜欢\t100000\n"
                     "数据 می\u200Cرود\t100000\nمی\u200Cرود 我们\t99999\n");
}

TEST(HugeWords, AreSearchedForABreakOnlyAFewTimes) {
  const std::string text = "a " + std::string(64 * kLongLine, 'b') + " c";
  limit_records(text.size());
  size_t searched = 0;
  const LineRule rule{.find_break = [&](Str rest) {
    searched += rest.size();
    return rest.find(' ');
  }};
  const SeekableText seekable{
      text.size(), [&](uint64_t offset, size_t size) { return Str(text).substr(offset, size); }};
  std::string joined;
  for (size_t begin = 0; begin < text.size(); begin += kLongLine) {
    const auto [first, last] =
        cut_range(seekable, begin, std::min(begin + kLongLine, text.size()), rule);
    joined.append(text, first.offset, last.offset - first.offset);
  }
  EXPECT_TRUE(std::exchange(joined, {}) == text);
  EXPECT_LT(std::exchange(searched, 0), 8 * text.size());

  Buffer buffer;
  for (StreamCutter cutter(stream_of(text), "text", rule); !cutter.at_end();) {
    joined += cutter.next(buffer, kLongLine);
  }
  EXPECT_TRUE(joined == text);
  EXPECT_LT(searched, 8 * text.size());
}

TEST_F(LongLines, OnlyTheBadWordIsSkipped) {
  const std::string gap(1'200'000, ' ');
  write_file("long", "short \xFF line\n\xFF one" + gap + "b\xFFz two" + gap +
                         "three b\xFF\r\nfour \xFF\nfive");
  expect_however_cut("lineindex --bad-records skip", "five\t4\none\t2\nthree\t2\ntwo\t2\n");
}

TEST_F(LongLines, WhatMustBeWholeIsRefusedPastTheLimit) {
  write_file("long", "first\n" + line() + line() + "\nlast\n");
  const std::string message =
      ":2: a line is longer than 2.1 MB, which is all that fits; raise --memory";
  expect_failure("quern sort long --memory 8M", 1, "long" + message);
  expect_failure("quern sort - --memory 8M --bad-records skip <long", 1, "input" + message);
  EXPECT_TRUE(output_of("quern sort long --memory 100M -j 1") == output_of("LC_ALL=C sort long"));

  write_file("word", "first\n" + std::string(7'000'000, 'a'));
  expect_failure("quern wordcount --html word --memory 8M", 1,
                 "word: a page is longer than 2.1 MB");
  expect_failure("quern wordcount word --memory 8M", 1, "word:2: a word is longer than 2.1 MB");
  expect_failure("quern wordcount - --memory 8M <word", 1, "input:2: a word is longer than 2.1 MB");
}

}  // namespace
}  // namespace quern::test
