#include <gtest/gtest.h>
#include <quern/quern.h>
#include <re2/re2.h>

#include <random>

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
