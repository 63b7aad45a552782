// Results of one stage that the functions of a later one read: small sides, totals and tolerances.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <cmath>
#include <format>
#include <map>
#include <random>

#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::ElementsAre;
using Named = std::vector<std::pair<std::string, int>>;

Named random_named(size_t count, unsigned names) {
  std::mt19937 random(count);
  Named pairs;
  for (size_t i = 0; i < count; ++i) {
    const auto name = static_cast<unsigned>(random() % names);
    pairs.emplace_back(std::string(name % 40, 'x') + (name == 0 ? "" : std::to_string(name)), i);
  }
  return pairs;
}

auto error_with(const char* text) {
  return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(text));
}

TEST(Broadcast, JoinsGiveWhatAPlainLoopDoes) {
  const Named large = random_named(20'000, 3000);
  const Named small = random_named(2500, 3000);
  const std::multimap<std::string, int> matches(small.begin(), small.end());
  std::string inner;
  std::string left;
  std::string anti;
  for (const auto& [name, a] : std::multimap<std::string, int>(large.begin(), large.end())) {
    const auto [begin, end] = matches.equal_range(name);
    for (auto match = begin; match != end; ++match) {
      inner += std::format("{}\t{}\t{}\n", name, a, match->second);
      left += std::format("{}\t{}\t{}\n", name, a, match->second);
    }
    if (begin != end) continue;
    left += std::format("{}\t{}\t\\N\n", name, a);
    anti += std::format("{}\t{}\n", name, a);
  }
  const auto job = [&](Job& setup) {
    const std::string kind = setup.argument("KIND", "");
    const auto pairs = setup.items(large).pairs();
    const auto side = setup.items(small).pairs().broadcast();
    if (kind == "inner") return pairs.join(side).write("name", "a", "b");
    if (kind == "left") return pairs.left_join(side).write("name", "a", "b");
    pairs.anti_join(side).write("name", "a");
  };
  expect_in_every_shape(job, {"inner"}, inner);
  expect_in_every_shape(job, {"left"}, left);
  expect_in_every_shape(job, {"anti"}, anti);
}

TEST(Broadcast, ASideThatDoesNotFitIsRefused) {
  const auto job = [](Job& setup) {
    const auto pairs = setup.items(random_named(100'000, 1'000'000)).pairs();
    return pairs.anti_join(pairs.broadcast());
  };
  EXPECT_THAT([&] { execute(job, {.memory = 1 << 20}); }, error_with("join without broadcast()"));
  EXPECT_TRUE(execute(job, {.memory = 64 << 20}).pairs.empty());
}

TEST(Broadcast, SeveralShareOneLimit) {
  const auto job = [](Job& setup) {
    const auto pairs = setup.items(random_named(24'000, 1'000'000)).pairs();
    auto left = pairs;
    for (uint64_t i = setup.count("-n", 1, ""); i > 0; --i)
      left = left.anti_join(pairs.broadcast());
    return left;
  };
  EXPECT_TRUE(execute(job, {.memory = 1 << 20}).pairs.empty());
  EXPECT_THAT([&] { execute(job, {.memory = 1 << 20, .arguments = {"-n", "2"}}); },
              error_with("raise --memory"));
}

TEST(Total, IsReadByALaterFunction) {
  const auto shares = [](Job& job) {
    const auto counts =
        job.items<std::pair<Str, int>>({{"a", 1}, {"b", 5}, {"a", 2}}).pairs().combine(Sum{});
    counts.with(counts.total(sum()))
        .with(counts.total(max(), quantile(0.5)))
        .map_values([](auto all) {
          return std::pair(all.first.first / static_cast<double>(all.first.second), all.second);
        })
        .write("name", "share", "most", "median");
  };
  expect_in_every_shape(shares, {}, "a\t0.375\t5\t4.0\nb\t0.625\t5\t4.0\n");
}

TEST(Total, OfNothingIsZeroOnlyWhereThatIsRight) {
  const auto total_of_nothing = [](auto aggregate) {
    return execute([=](Job& job) {
             return job.items({std::pair(0, 0)})
                 .pairs()
                 .with(job.items(Named()).pairs().total(aggregate));
           })
        .pairs.at(0)
        .second.second;
  };
  EXPECT_EQ(total_of_nothing(count()), 0U);
  EXPECT_EQ(total_of_nothing(sum()), 0);
  EXPECT_EQ(total_of_nothing(min([](int n) { return std::optional(n); })), std::nullopt);
  EXPECT_THAT([&] { total_of_nothing(min()); }, error_with("total() has no pairs"));
}

// The two values move by 1/2 and 1/2, then by 1/4 and 1/4, and so on.
Pairs<int, double> halved_until(Job& job, const Until& until) {
  return job.items<std::pair<int, double>>({{1, 1}, {2, -1}})
      .pairs()
      .iterate(until,
               [](const auto& pairs) { return pairs.map_values([](double x) { return x / 2; }); });
}

TEST(Tolerance, EndsAnIterationAtTheFirstRoundThatMovesNoMore) {
  expect_in_every_shape([](Job& job) { halved_until(job, {.tolerance = 0.25}).write("k", "x"); },
                        {}, "1\t0.125\n2\t-0.125\n");
  expect_in_every_shape(
      [](Job& job) { halved_until(job, {.rounds = 2, .tolerance = 0.25}).write("k", "x"); }, {},
      "1\t0.25\n2\t-0.25\n");
}

TEST(Tolerance, TakesADistanceForOtherValues) {
  const auto shorten = [](const auto& pairs) {
    return pairs.map_values([](const std::string& text) { return text.substr(text.size() / 2); });
  };
  const auto job = [&](Job& setup) {
    return setup.items({std::pair(1, std::string("abcdefgh"))})
        .pairs()
        .iterate({.tolerance = 0}, shorten, [](Str a, Str b) { return a == b ? 0 : 1; });
  };
  EXPECT_THAT(execute(job).pairs, ElementsAre(::testing::Pair(1, "h")));
  const auto without = [&](Job& setup) {
    return setup.items({std::pair(1, std::string())}).pairs().iterate({.tolerance = 0}, shorten);
  };
  EXPECT_THAT([&] { execute(without); }, error_with("give it a distance"));
}

TEST(Tolerance, ThatIsNeverMetIsAnError) {
  const auto run_with = [](double factor) {
    execute(
        [=](Job& job) {
          return job.items({std::pair(1, 1.0)})
              .pairs()
              .iterate({.tolerance = 0.1}, [=](const auto& pairs) {
                return pairs.map_values([=](double x) { return x * factor; });
              });
        },
        {.threads = 1});
  };
  EXPECT_THAT([&] { run_with(-1); },
              error_with("in 1,000 rounds, and the last changed the values by 2"));
  EXPECT_THAT([&] { run_with(std::nan("")); }, error_with("round 1 has made a NaN"));
}

}  // namespace
}  // namespace quern::test
