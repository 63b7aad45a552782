#include <gmock/gmock.h>
#include <quern/ngrams.h>
#include <quern/words.h>
#include <unicode/unistr.h>

#include "support/oracle.h"

namespace quern::test {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> all_words(Str text, const WordRule& rule = {}) {
  std::vector<std::string> all;
  for (const Str word : words(text, rule)) all.emplace_back(word);
  return all;
}

TEST(Words, AreRunsOfLettersInLowerCase) {
  EXPECT_THAT(all_words("Nature's 2nd Schön—x"), ElementsAre("nature", "s", "nd", "schön", "x"));
}

TEST(Words, AreTheSameHoweverTheyWereTyped) {
  EXPECT_THAT(all_words("SCHO\u0308N schö\u00ADn ΟΔΟΣ \u00AD"),
              ElementsAre("schön", "schön", "οδος"));
}

TEST(Words, AreMeasuredInCharacters) {
  EXPECT_THAT(all_words("äö äöü o\u0308o\u0308 abc", {.min_length = 3}), ElementsAre("äöü", "abc"));
}

TEST(Words, SplitAtWhiteSpaceAreAsWritten) {
  EXPECT_THAT(all_words("A.\vb\u00A0c\fO\u0308", {WordRule::Kind::whitespace}),
              ElementsAre("A.", "b\u00A0c", "O\u0308"));
}

TEST(Words, EndAtBytesThatAreNotText) {
  EXPECT_THAT(all_words("ab\xFF"
                        "cd\xC3"),
              ElementsAre("ab", "cd"));
}

TEST(Words, CanBeNested) {
  std::string pairs;
  for (const Str outer : words("a b")) {
    for (const Str inner : words("c d")) pairs += std::string(outer) + std::string(inner) + ' ';
  }
  EXPECT_EQ(pairs, "ac ad bc bd ");
}

TEST(Words, AgreeWithTheOracleUnderEveryRule) {
  const std::string text =
      random_text(7, 100'000) + std::string(20'000, 'x') + "É" + std::string(20'000, ' ') + "end";
  for (const auto kind : {WordRule::Kind::letters, WordRule::Kind::whitespace}) {
    for (const WordRule rule : {WordRule{kind}, WordRule{kind, true}, WordRule{kind, false, 4}}) {
      EXPECT_EQ(all_words(text, rule), naive_words(text, rule));
    }
  }
}

TEST(Words, AgreeWithTheOracleOnEveryCharacter) {
  std::string text;
  for (UChar32 c = 0; c < 0x30000; ++c) {
    if (U_IS_SURROGATE(c)) continue;
    icu::UnicodeString(u'A').append(c).append(u' ').append(c).append(c).append(u' ').toUTF8String(
        text);
  }
  EXPECT_TRUE(all_words(text) == naive_words(text));
  EXPECT_TRUE(all_words(text, {.keep_case = true}) == naive_words(text, {.keep_case = true}));
}

TEST(LastWords, ReachBackAsFarAsNeeded) {
  EXPECT_EQ(last_words("One two THREE" + std::string(5000, ' ') + "four.", 3, {}),
            "two three four");
  EXPECT_EQ(last_words("a " + std::string(999, 'b'), 1, {}), std::string(999, 'b'));
  EXPECT_EQ(last_words("only", 2, {}), "only");
  EXPECT_EQ(last_words("...", 2, {}), "");
}

}  // namespace
}  // namespace quern::test
