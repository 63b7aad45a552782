#include <gtest/gtest.h>
#include <quern/quern.h>
#include <re2/re2.h>

#include <random>

#include <format>
#include "fuzz/reading.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

std::vector<std::string> match_plainly(const std::string& pattern, const std::string& text) {
  const RE2 regex(pattern);
  std::vector<std::string> matches;
  for (const std::string& line : naive_lines(text)) {
    re2::StringPiece match;
    for (size_t from = 0;
         from < line.size() && regex.Match(line, from, line.size(), RE2::UNANCHORED, &match, 1);) {
      if (!match.empty()) matches.emplace_back(match);
      from = match.data() - line.data() + std::max<size_t>(match.size(), 1);
    }
  }
  return matches;
}

TEST(Patterns, CaptureWhatRe2Does) {
  std::mt19937 random(2);
  const auto some_of = [&](std::initializer_list<Str> parts, size_t count) {
    std::string joined;
    while (count-- > 0) joined += parts.begin()[random() % parts.size()];
    return joined;
  };
  const auto part = [&] {
    return some_of(
        {"a",     "b*",      "a+?",       ".",         ".*",         "é",     "[^a]+", "[]a]",
         R"(\s)", R"(\S+)",  R"(\w*)",    R"(\W)",     R"(\d{1,2})", R"(\b)", "^",     "$",
         "|",     "(?:a|)*", "(?:ab){2}", "(?:a|ab)?", "a{,2}",      "a{02}", "(?i:k)"},
        random() % 3);
  };
  for (int round = 0; round < 1000; ++round) {
    const std::string typed = std::format("{}({}){}({})?", part(), part(), part(), part());
    const Pattern pattern(typed);
    const RE2 regex(typed);
    for (int count = 0; count < 20; ++count) {
      const std::string text =
          some_of({"a", "a", "b", "1", " ", "é", "]", "\n", "\r", "\v", "\u212A", "\xFF", "{,2}"},
                  random() % 8);
      std::array<re2::StringPiece, 3> expected;
      const auto found = pattern.captures<2>(text);
      ASSERT_EQ(found.has_value(),
                regex.Match(text, 0, text.size(), RE2::UNANCHORED, expected.data(), 3))
          << typed << " in " << text;
      for (size_t i = 0; found && i < 2; ++i) {
        ASSERT_EQ((*found)[i].data(), expected[i + 1].data()) << typed << " in " << text;
        ASSERT_EQ((*found)[i].size(), expected[i + 1].size()) << typed << " in " << text;
      }
    }
  }
}

// Backtracking through every way to share out the letters would not end.
TEST(Patterns, CaptureWhereBacktrackingWouldTakeAges) {
  const Pattern pattern("(a*)a*a*a*a*a*a*a*a*a*[bc]");
  const std::string text = std::string(2000, 'a') + " aab";
  EXPECT_EQ(pattern.captures<1>(text), std::array{Str("aa")});
}

TEST(Patterns, SkipOnlyLinesThatCannotMatch) {
  std::mt19937 random(1);
  const auto some_of = [&](const std::vector<std::string>& parts, size_t count) {
    std::string joined;
    while (count-- > 0) joined += parts[random() % parts.size()];
    return joined;
  };
  const std::string text = some_of(
      {"a", "A", "b", "k", "K", "\u212A", "s", "\u017F", "é", "É", "-", "1", "\n", "\r"}, 1500);
  for (int round = 0; round < 400; ++round) {
    const std::string pattern =
        some_of({"", "", "(?i)", "^"}, 1) +
        some_of({"a", "A", "k", "s", "é", "-", "b?", "a*", "[aB]", "(ab|k-)", "|b", R"(\d)",
                 R"(\x{212A})", "\u017F", ".", "$"},
                1 + random() % 4);
    const auto job = [&](Job& setup) {
      setup.text({})
          .map<Str, Unit>([regex = Pattern(pattern, Pattern::Syntax::re2)](Text chunk, auto& emit) {
            regex.for_each_match(chunk, [&](Str match) { emit(match); });
          })
          .write("match");
    };
    ASSERT_EQ(read_however_cut(job, "text", text).keys, match_plainly(pattern, text)) << pattern;
  }
}

TEST(PatternGroups, AreThoseOfTheFirstMatch) {
  const Pattern pattern(R"((\w+)=(\d+)?)");
  EXPECT_EQ(pattern.captures<2>("- a=12 b=3"), (std::array<Str, 2>{"a", "12"}));
  EXPECT_EQ(pattern.captures<2>("a="), (std::array<Str, 2>{"a", ""}));
  EXPECT_EQ(pattern.captures<2>("="), std::nullopt);
  EXPECT_THROW(pattern.captures<3>("a=1"), Error);
}

}  // namespace
}  // namespace quern::test
