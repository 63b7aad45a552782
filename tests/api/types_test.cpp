// Every kind of type, as a key and as a value, through every step.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <format>
#include <map>
#include <random>

#include "support/scratch.h"

namespace quern::test {
namespace {

// Different values in rising order, each with its text in a tsv result.
template <typename T>
using Samples = std::vector<std::pair<T, std::string>>;

template <size_t kColumns>
void write_with_any_names(const auto& result) {
  std::array<Str, kColumns> names;
  names.fill("column");
  const auto [... each] = names;
  result.write(each...);
}

enum class Grain : int8_t { rye = -3, oats = 0, wheat = 100 };

struct Sack {
  Str mill;
  std::optional<Decimal> price;
  Grain grain;
};

Decimal decimal(Str text) { return Decimal::parse(text).value(); }

class Types : public ::testing::Test {
 protected:
  template <typename K, typename V>
  static void check(const Samples<K>& keys, const Samples<V>& values) {
    std::mt19937 random(3);
    std::string input;
    std::map<size_t, std::vector<size_t>> groups;
    for (int i = 0; i < 2000; ++i) {
      const size_t key = random() % keys.size();
      input += std::format("{}{}\n", key, groups[key].emplace_back(random() % values.size()));
    }
    write_file("in", input);

    std::string sorted;
    std::string combined;
    for (const auto& [key, group] : groups) {
      for (const size_t value : group)
        sorted += keys[key].second + '\t' + values[value].second + '\n';
      const auto [least, most] = std::ranges::minmax(group);
      combined += std::format("{}\t{}\t{}\t{}\t{}\n", keys[key].second, values[group[0]].second,
                              values[least].second, values[most].second, group.size());
    }

    const auto read = [&](Job& job) {
      return job.lines(job.inputs()).map<K, V>([&](uint64_t, Text line, auto& emit) {
        emit(keys[line[0] - '0'].first, values[line[1] - '0'].first);
      });
    };
    constexpr size_t kKey = detail::kColumns<K>;
    constexpr size_t kValue = detail::kColumns<V>;
    expect_in_every_shape([&](Job& job) { write_with_any_names<kKey + kValue>(pass(read(job))); },
                          {"in"}, sorted);
    expect_in_every_shape(
        [&](Job& job) { write_with_any_names<kKey + 3 * kValue + 1>(gather(read(job))); }, {"in"},
        combined);
    const Outcome lists =
        run_job([&](Job& job) { write_with_any_names<kKey + 1>(read(job).group()); }, {"in"});
    EXPECT_EQ(std::ranges::count(lists.out, '\n'), groups.size()) << lists.err;
  }

  template <typename T>
  static void check(const Samples<T>& samples) {
    check(samples, samples);
  }

 private:
  // Steps that change nothing but the order.
  template <typename K, typename V>
  static Pairs<K, V> pass(const Pairs<K, V>& pairs) {
    return pairs
        .template map<K, V>([](const K& key, const V& value, auto& emit) { emit(key, value); })
        .map_keys(std::identity())
        .map_values(std::identity())
        .concat(pairs.filter([](const K&, const V&) { return false; }))
        .in_input_order()
        .iterate({.rounds = 2}, std::identity())
        .sort_by([](const K& key, const V&) { return key; })
        .top(5000);
  }

  template <typename K, typename V>
  static auto gather(const Pairs<K, V>& pairs) {
    const auto most =
        pairs.accumulate(Max{}, {.rounds = 1}, [&](const auto&, const auto&) { return pairs; });
    return pairs.combine(First{})
        .group()
        .with(pairs.combine(Min{}))
        .look_up(most.group())
        .with(pairs)
        .reduce([](const K&, auto first, auto least, auto greatest, auto all) {
          return std::tuple(*first.begin(), *least.begin(), *greatest.begin(),
                            std::ranges::distance(all));
        });
  }

  Scratch scratch_;
};

TEST_F(Types, Integers) {
  check<uint64_t, int8_t>({{0, "0"}, {248, "248"}, {UINT64_MAX, "18446744073709551615"}},
                          {{-128, "-128"}, {0, "0"}, {127, "127"}});
  check<int64_t, uint16_t>({{INT64_MIN, "-9223372036854775808"}, {124, "124"}},
                           {{248, "248"}, {65535, "65535"}});
  check<bool, char>({{false, "0"}, {true, "1"}}, {{'A', "A"}, {'z', "z"}});
}

TEST_F(Types, Fractions) {
  check<float>({{-HUGE_VALF, "-inf"}, {0.1F, "0.1"}, {-NAN, "nan"}});
  check<double>({{-2.5, "-2.5"}, {0.1, "0.1"}, {HUGE_VAL, "inf"}, {NAN, "nan"}});
  check<Decimal>({{decimal("-1e-18"), "-0.000000000000000001"},
                  {Decimal(), "0.0"},
                  {decimal("12345678901234567890.1234567891"), "12345678901234567890.1234567891"}});
}

TEST_F(Types, Text) {
  static const std::string long_text(300, 'x');
  check<Str>({{"", ""}, {"\1a", "\1a"}, {"b", "b"}, {long_text, long_text}});
  check<std::string>({{"", ""}, {"\1a", "\1a"}, {long_text, long_text}});
}

TEST_F(Types, PlacesAndDocuments) {
  check<Place>({{{{0}, 3}, "3"}, {{{0}, 300}, "300"}});
  check<Document>({{{0}, "in"}});
}

TEST_F(Types, Tuples) {
  check<std::tuple<Str, Unit, std::pair<double, std::string>>>(
      {{{"a", {}, {1.0, "z"}}, "a\t1.0\tz"},
       {{"a", {}, {NAN, "b"}}, "a\tnan\tb"},
       {{"ab", {}, {0.0, ""}}, "ab\t0.0\t"}});
}

TEST_F(Types, StructsEnumsAndOptionals) {
  check<Sack>({{{"low", std::nullopt, Grain::wheat}, "low\t\\N\t100"},
               {{"low", decimal("2.5"), Grain::rye}, "low\t2.5\t-3"},
               {{"upper", Decimal(), Grain::rye}, "upper\t0.0\t-3"}});
  check<std::optional<std::pair<int, double>>>(
      {{std::nullopt, "\\N\t\\N"}, {std::pair(-1, 0.5), "-1\t0.5"}});
}

TEST_F(Types, Arrays) {
  check<std::array<int, 3>>({{{-1, 9, 9}, "-1,9,9"}, {{1, 2, 3}, "1,2,3"}, {{1, 2, 4}, "1,2,4"}});
  check<std::array<Str, 2>>({{{"a", "b"}, "a,b"}, {{"ab", "a"}, "ab,a"}});
}

TEST_F(Types, VectorsAsValuesAndDescendingKeys) {
  check<Descending<std::pair<Str, std::optional<int>>>, std::vector<Str>>(
      {{{{"b", 1}}, "b\t1"}, {{{"b", std::nullopt}}, "b\t\\N"}, {{{"a", -300}}, "a\t-300"}},
      {{{"a"}, "a"}, {{"a", "b"}, "a,b"}, {{"c"}, "c"}});
}

static_assert(!Key<std::vector<int>> && !Key<std::pair<int, std::vector<int>>>);
static_assert(!Value<Descending<int>> && !Value<std::optional<Descending<int>>>);
static_assert(!Value<const char*> && !Value<long double> && !Value<Decimal::Units>);
static_assert(!Value<std::tuple<const int&>> && !Value<std::map<int, int>>);

}  // namespace
}  // namespace quern::test
