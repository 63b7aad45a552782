#include <gmock/gmock.h>
#include <quern/ngrams.h>
#include <quern/words.h>
#include <unicode/unistr.h>

#include <future>
#include <random>

#include "support/oracle.h"
#include "text/chinese_words.h"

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

TEST(Words, KeepTheJoinersThatSpellThem) {
  for (const Str word : {"می\u200Cخواهم", "क्\u200Dष", "ශ්\u200Dරී", "അവന്\u200D", "ᠬᠠᠷ\u180Eᠠ"}) {
    EXPECT_THAT(all_words(word), ElementsAre(word));
  }
  EXPECT_THAT(all_words("\u200Cمی\u200C\u200Cرود\u200C 👩\u200D🌾 \u200Da\u200D"),
              ElementsAre("می\u200Cرود", "a"));
}

TEST(Words, LoseOtherInvisibleCharacters) {
  EXPECT_THAT(all_words("mi\u2060ll mi\uFEFFll \u200Fשל\u200Eום ❤\uFE0Fmill ❤\uFE0F a\u200Bb"),
              ElementsAre("mill", "mill", "שלום", "mill", "a", "b"));
  EXPECT_THAT(all_words("葛\U000E0100藤"), ElementsAre("葛藤"));
}

TEST(Words, OfScriptsWithoutSpacesComeFromADictionary) {
  EXPECT_THAT(all_words("我们喜欢数据，我们喜欢面粉。"),
              ElementsAre("我们", "喜欢", "数据", "我们", "喜欢", "面粉"));
  EXPECT_THAT(all_words("私はコーヒーが好き"), ElementsAre("私", "は", "コーヒー", "が", "好き"));
  EXPECT_THAT(all_words("ฉันชอบกาแฟ"), ElementsAre("ฉัน", "ชอบ", "กาแฟ"));
  EXPECT_THAT(all_words("ຂ້ອຍມັກກາເຟ"), ElementsAre("ຂ້ອຍ", "ມັກ", "ກາເຟ"));
  EXPECT_THAT(all_words("ខ្ញុំទៅផ្សារ"), ElementsAre("ខ្ញុំ", "ទៅ", "ផ្សារ"));
  EXPECT_THAT(all_words("ကျောင်းကိုသွား"), ElementsAre("ကျောင်း", "ကို", "သွား"));
  EXPECT_THAT(all_words("我们喜欢", {.segment = false}), ElementsAre("我们喜欢"));
  EXPECT_THAT(all_words("我们喜欢", {WordRule::Kind::whitespace}), ElementsAre("我们喜欢"));
}

TEST(Words, AsWrittenAreSplitOnlyInScriptsWithoutSpaces) {
  EXPECT_THAT(all_words("Don’t 我们喜欢Linux，数据。\u200Cx", {WordRule::Kind::written}),
              ElementsAre("Don’t", "我们", "喜欢", "Linux，", "数据", "。\u200Cx"));
}

TEST(Words, EndWhereAScriptWithoutSpacesDoes) {
  EXPECT_THAT(all_words("用Linux系统 Caféกาแฟ 한국어를"),
              ElementsAre("用", "linux", "系统", "café", "กาแฟ", "한국어를"));
}

TEST(Words, DoNotDependOnWhatAThreadHasRead) {
  const Str text = "ーーそれは私の本です";
  const auto on_new_thread = std::async(std::launch::async, [&] { return all_words(text); }).get();
  EXPECT_THAT(all_words("私の本"), ElementsAre("私", "の", "本"));
  EXPECT_EQ(on_new_thread, all_words(text));
}

TEST(Words, OfChineseClausesAreThoseOfIcusIterator) {
  const icu::UnicodeString common(
      u"中华人民共和国大学生活动物理发展开会的一是不了在有他们说上下天地丂");
  std::mt19937 random(1);
  icu::UnicodeString clauses(u"中华人民共和国 一不小心 ");
  for (int i = 0; i < 5000; ++i) {
    for (size_t left = 1 + random() % (i % 50 == 0 ? 300 : 20); left > 0; --left) {
      clauses += random() % 8 == 0 ? static_cast<char16_t>(0x4E00 + random() % 0x5200)
                                   : common[static_cast<int32_t>(random() % common.length())];
    }
    clauses += u'，';
  }
  std::string text;
  clauses.toUTF8String(text);
  EXPECT_TRUE(all_words(text) == naive_words(text));
  EXPECT_TRUE(try_segment_chinese("数据", [](Str /*word*/) {})) << "ICU's dictionary has changed";
}

std::string times(size_t count, Str unit) {
  std::string text;
  while (count-- > 0) text += unit;
  return text;
}

TEST(Words, OfALongRunAreThoseOfTheWholeRun) {
  for (const Str unit : {"我们喜欢数据𠮷研究生命的起源", "私はコーヒーが好き", "ฉันชอบกาแฟ", "ฃ"}) {
    const std::string text = times(3000, unit);
    EXPECT_TRUE(all_words(text) == naive_words(text)) << unit;
  }
  const std::string marks = "Ö" + times(300, "\u0301\u0316\u0F73\u0344") + "e\u0301한\u11AB";
  EXPECT_EQ(all_words(marks), naive_words(marks));
}

// At this size, quadratic time would be most of an hour.
TEST(Words, TakeLinearTime) {
  constexpr size_t kCount = 1'000'000;
  EXPECT_TRUE(all_words("a" + times(kCount, "\u0301\u0316")) ==
              std::vector{"á" + times(kCount, "\u0316") + times(kCount - 1, "\u0301")});
  for (const Str unit :
       {"数据", "ｶﾞ", "ฃ", "\u0E38\u0E48", "\U00016FF0ﾞ", "\u0F73", "Σ\u0301", "\u200C\u200Dกa"}) {
    const std::string text = times(kCount / 2, unit);
    size_t bytes = 0;
    for (const Str word : words(text)) bytes += word.size();
    EXPECT_GE(bytes, text.size() / 3) << unit;
  }
}

TEST(Words, OfOneCharacterCanBeSparedInChineseJapaneseAndKorean) {
  EXPECT_THAT(all_words("我们 本 は 한국 of да mill", {.min_length = 3, .keep_short_cjk = true}),
              ElementsAre("我们", "本", "は", "한국", "mill"));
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
  for (const auto kind :
       {WordRule::Kind::letters, WordRule::Kind::whitespace, WordRule::Kind::written}) {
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
  for (const WordRule rule : {WordRule{}, WordRule{.keep_case = true},
                              WordRule{WordRule::Kind::written, false, 2, true}}) {
    EXPECT_TRUE(all_words(text, rule) == naive_words(text, rule));
  }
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
