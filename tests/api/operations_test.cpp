// Aggregates, joins and their like, each against a plain loop.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <format>
#include <map>
#include <random>
#include <set>

#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;

struct Sale {
  int shop;
  std::optional<int> units;
};

// An aggregate of a user's own, which depends on the order.
struct FirstAndLast {
  using State = std::pair<int, int>;
  static State start(int value) { return {value, value}; }
  static State merge(State earlier, State later) { return {earlier.first, later.second}; }
  static State finish(State state) { return state; }
};

template <typename P>
concept TakesStrings =
    requires(P pairs) { pairs.map_values([](const std::string & s) { return s; }); };
template <typename P>
concept IsAggregated = requires(P pairs) { pairs.aggregate(FirstAndLast()); };
template <typename P>
concept IsJoinedWithWords = requires(P pairs, Pairs<Str, int> words) { pairs.join(words); };
template <typename P>
concept IsCombinedIntoFractions =
    requires(P pairs) { pairs.combine([](auto a, auto b) { return a + b / 2.0; }); };

static_assert(TakesStrings<Pairs<int, std::string>> && !TakesStrings<Pairs<int, int>>);
static_assert(IsAggregated<Pairs<int, int>> && !IsAggregated<Pairs<int, Str>>);
static_assert(IsJoinedWithWords<Pairs<Str, Unit>> && !IsJoinedWithWords<Pairs<int, Unit>>);
static_assert(IsCombinedIntoFractions<Pairs<int, double>> &&
              !IsCombinedIntoFractions<Pairs<int, int>>);

class Operations : public ::testing::Test {
 protected:
  // Shop 0 has no units at all, and shop 1 has most of the rows.
  Operations() {
    std::mt19937 random(11);
    std::string text = "shop,units\n";
    for (int i = 0; i < 6000; ++i) {
      const int shop = i % 2 == 0 ? 1 : static_cast<int>(random() % 300);
      const int units = static_cast<int>(random() % 41) - 20;
      const bool is_missing = shop == 0 || i % 7 == 0;
      text += is_missing ? std::format("{},\n", shop) : std::format("{},{}\n", shop, units);
      ++rows_of[shop];
      if (!is_missing) units_of[shop].push_back(units);
    }
    write_file("sales", text);
  }

  static Pairs<int, Sale> sales(Job& job) {
    return job.rows<Sale>({"sales"}, {"shop", "units"}).key_by(&Sale::shop);
  }

  static Pairs<int, int> units(Job& job) {
    return sales(job).map<int, int>([](int shop, Sale sale, auto& emit) {
      if (sale.units) emit(shop, *sale.units);
    });
  }

  static Pairs<int, int> numbers_in(Job& job, const std::string& path) {
    return job.rows<std::pair<int, int>>({path}, {"a", "b"}).pairs();
  }

  // `rows(shop, units)` for each shop that has units.
  std::string for_each_shop(auto rows) const {
    std::string text;
    for (const auto& [shop, all] : units_of) text += rows(shop, all);
    return text;
  }

  static std::string listed(int shop, const auto& values) {
    std::string text;
    for (const int value : values) text += std::format("{}\t{}\n", shop, value);
    return text;
  }

  static std::string fraction(double number) {
    const std::string text = std::format("{}", number);
    return text.contains('.') ? text : text + ".0";
  }

  Scratch scratch;
  std::map<int, std::vector<int>> units_of;
  std::map<int, int> rows_of;
};

TEST_F(Operations, SeveralAggregatesPassOverWhatIsMissing) {
  const auto job_function = [](Job& job) {
    constexpr auto kUnits = &Sale::units;
    sales(job)
        .aggregate(count(), count(kUnits), distinct_count(kUnits), sum(kUnits), mean(kUnits),
                   quantile(0.25, kUnits), min(kUnits), max(kUnits), top(2, kUnits))
        .write("shop", "rows", "known", "kinds", "sum", "mean", "quartile", "min", "max", "top");
  };
  const auto row = [&](int shop, std::vector<int> all) {
    std::ranges::sort(all);
    const size_t n = all.size();
    const int total = std::ranges::fold_left(all, 0, std::plus());
    const size_t quarters = (n - 1) % 4;
    const size_t below = (n - 1) / 4;
    const int rise = quarters == 0 ? 0 : all[below + 1] - all[below];
    return std::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}{}\n", shop, rows_of[shop], n,
                       std::set(all.begin(), all.end()).size(), total,
                       fraction(total / static_cast<double>(n)),
                       fraction(all[below] + rise * static_cast<double>(quarters) / 4), all[0],
                       all[n - 1], all[n - 1], n > 1 ? std::format(",{}", all[n - 2]) : "");
  };
  ASSERT_EQ(units_of.size() + 1, rows_of.size());
  expect_in_every_shape(
      job_function, {},
      std::format("0\t{}\t0\t0\t\\N\t\\N\t\\N\t\\N\t\\N\t\\N\n", rows_of[0]) + for_each_shop(row));
}

TEST_F(Operations, AnAggregateOfYourOwnSeesInputOrder) {
  expect_in_every_shape(
      [](Job& job) { units(job).aggregate(FirstAndLast()).write("shop", "first", "last"); }, {},
      for_each_shop([](int shop, const auto& all) {
        return std::format("{}\t{}\t{}\n", shop, all.front(), all.back());
      }));
}

TEST_F(Operations, FloatingPointSumsAndVariancesLoseNothing) {
  std::string text = "a,b\n1,1e15\n";
  for (int i = 0; i < 1000; ++i) text += std::format("1,0.1\n2,{}\n", 1e12 + i % 2 * 0.5);
  write_file("in", text + "1,-1e15\n2,1000000000000.25\n3,7\n");
  const auto job_function = [](Job& job) {
    job.rows<std::pair<int, double>>({"in"}, {"a", "b"})
        .pairs()
        .aggregate(sum(), variance())
        .map_values([](auto both) {
          return std::get<0>(both) > 1e3 ? std::get<1>(both) : std::get<0>(both);
        })
        .write("key", "sum or variance");
  };
  expect_in_every_shape(job_function, {}, "1\t100.0\n2\t0.0625\n3\t7.0\n");
}

TEST_F(Operations, ValuesAreSortedCutShortAndMadeDistinct) {
  expect_in_every_shape([](Job& job) { units(job).distinct().write("shop", "units"); }, {},
                        for_each_shop([](int shop, const auto& all) {
                          return listed(shop, std::set(all.begin(), all.end()));
                        }));
  const auto by_size = [](int value) { return std::abs(value); };
  expect_in_every_shape(
      [=](Job& job) { units(job).top_of_each_key(3, by_size).write("shop", "units"); }, {},
      for_each_shop([=](int shop, std::vector<int> all) {
        std::ranges::stable_sort(all, {}, by_size);
        all.resize(std::min<size_t>(all.size(), 3));
        return listed(shop, all);
      }));
}

TEST_F(Operations, SortsMoreValuesOfAKeyThanFitInMemory) {
  shell("(echo a,b; seq 300000 | awk '{ print ($1 % 1000 ? 2 : $1 % 3000) \",\" $1 }') >in");
  const auto job = [](Job& setup) {
    numbers_in(setup, "in")
        .group_sorted_by([](auto value) { return value % 7; })
        .reduce([](auto /*key*/, auto values) {
          std::vector<std::pair<int64_t, int64_t>> ranked;
          for (const auto value : values) ranked.emplace_back(value % 7, value);
          return std::pair(ranked.size(), std::ranges::is_sorted(ranked));
        })
        .write("a", "values", "is_sorted");
  };
  for (const char* memory : {"1M", "1G"}) {
    EXPECT_EQ(run_job(job, {"--memory", memory}).out,
              "0\t100\t1\n2\t299700\t1\n1000\t100\t1\n2000\t100\t1\n");
  }
}

TEST_F(Operations, ASampleDependsOnItsSeedAlone) {
  shell("(echo a,b; seq 10000 | sed 's/$/,1/') >in");
  const auto with_seed = [](uint64_t seed) {
    return [seed](Job& job) { numbers_in(job, "in").sample(0.1, seed).write("a", "b"); };
  };
  const std::string kept = run_job(with_seed(1), {}).out;
  EXPECT_NEAR(static_cast<double>(std::ranges::count(kept, '\n')), 1000, 100);
  EXPECT_NE(run_job(with_seed(2), {}).out, kept);
  expect_in_every_shape(with_seed(1), {}, kept);
}

TEST_F(Operations, InnerLeftAndAntiJoins) {
  write_file("left", "a,b\n1,10\n2,20\n1,11\n4,40\n");
  write_file("right", "a,b\n3,7\n1,5\n4,8\n1,6\n");
  const auto sides = [](Job& job) {
    return std::pair{numbers_in(job, "left"), numbers_in(job, "right")};
  };
  const std::string ones = "1\t10\t5\n1\t10\t6\n1\t11\t5\n1\t11\t6\n";
  expect_in_every_shape(
      [=](Job& job) {
        const auto [left, right] = sides(job);
        left.join(right).write("a", "b", "c");
      },
      {}, ones + "4\t40\t8\n");
  expect_in_every_shape(
      [=](Job& job) {
        const auto [left, right] = sides(job);
        left.left_join(right).write("a", "b", "c");
      },
      {}, ones + "2\t20\t\\N\n4\t40\t8\n");
  expect_in_every_shape(
      [=](Job& job) {
        const auto [left, right] = sides(job);
        left.anti_join(right).write("a", "b");
      },
      {}, "2\t20\n");
}

TEST_F(Operations, EitherSideOfAJoinMayHaveAHotKey) {
  write_file("few", "a,b\n1,2\n1,3\n");
  shell("(echo a,b; seq -f 1,%.0f 100000) >many");
  for (const auto& [left, right] : {std::pair("few", "many"), {"many", "few"}}) {
    const auto job_function = [=](Job& job) {
      numbers_in(job, left)
          .join(numbers_in(job, right))
          .aggregate(count(),
                     sum([](std::pair<int, int> both) { return both.first * both.second; }))
          .write("a", "pairs", "products");
    };
    EXPECT_EQ(run_job(job_function, {"--memory", "1M"}).out, "1\t200000\t25000250000\n");
  }
}

TEST_F(Operations, RowsAreParsedIntoMembers) {
  using Fields = std::tuple<std::string, uint8_t, float, bool, Date, std::optional<Timestamp>>;
  const auto job_function = [](Job& job) {
    job.rows<Fields>({"in"}, {"name", "count", "size", "paid", "day", "time"})
        .key_by([](const Fields&) { return Unit(); })
        .write("name", "count", "size", "paid", "day", "time");
  };
  const std::string header = "Name;Count;Size;Paid;Day;Time\n";
  write_file("in",
             header + "a;7.0;0,1;TRUE;5.1.2027;2027-01-05 01:30+02:00\nb;+8;1e3;no;Jan 6, 2027;\n");
  EXPECT_EQ(run_job(job_function, {}).out,
            "a\t7\t0.1\t1\t2027-01-05\t2027-01-04T23:30:00Z\nb\t8\t1000.0\t0\t2027-01-06\t\\N\n");
  for (const auto& [row, message] :
       {std::pair("a;256;1;no;2027-01-05;", "in:2: the count is \"256\", but must be a whole"),
        {"a;1.5;1;no;2027-01-05;", "the count is \"1.5\""},
        {"a;1;1;;2027-01-05;", "the paid is missing"},
        {"a;1;1;no;1/5/2027;", "must be a date whose day and month are clear"}}) {
    write_file("in", header + row);
    EXPECT_THAT(run_job(job_function, {}).err, HasSubstr(message));
  }
  EXPECT_THAT(run_job([](Job& job) { job.rows<Sale>({"in"}, {"name"}); }, {}).err,
              HasSubstr("names 1 column for a type with 2 members"));
}

}  // namespace
}  // namespace quern::test
