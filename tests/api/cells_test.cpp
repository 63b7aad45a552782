// Rows whose shape is known only at run time.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <random>

#include "support/scratch.h"

namespace quern::test {
namespace {

Cells random_cells(std::mt19937& random, int depth) {
  Cells cells;
  for (size_t left = random() % 4; left > 0; --left) {
    const int n = static_cast<int>(random() % 5) - 2;
    const Cells choices{{},
                        n > 0,
                        n * 200,
                        UINT64_MAX - n - 2,
                        n / 3.0,
                        Decimal(n),
                        Date{n},
                        Timestamp{n},
                        std::string(n + 2, static_cast<char>(random() % 3))};
    const size_t choice = random() % (choices.size() + depth);
    cells.push_back(choice < choices.size() ? choices[choice]
                                            : Cell(random_cells(random, depth - 1)));
  }
  return cells;
}

TEST(Cells, SortAsKeysAsTheyCompareAndComeBackWhole) {
  std::mt19937 random(5);
  std::vector<std::pair<Cells, Cells>> rows(5000);
  for (auto& [key, value] : rows) {
    key = random_cells(random, 2);
    value = random_cells(random, 2);
  }
  const auto rising =
      execute([&](Job& job) { return job.items(rows).pairs(); }, {.memory = 1 << 20});
  const auto falling = execute([&](Job& job) {
    return job.items(rows).pairs().sort_by(
        [](const Cells& key, const Cells&) { return Descending{key}; });
  });
  std::ranges::stable_sort(rows, {}, &std::pair<Cells, Cells>::first);
  EXPECT_TRUE(rising.pairs == rows);
  std::ranges::stable_sort(rows, std::greater(), &std::pair<Cells, Cells>::first);
  EXPECT_TRUE(falling.pairs == rows);
}

TEST(Cells, AreParsedGroupedAndWrittenByARunTimeSchema) {
  const Scratch scratch;
  write_file("in.csv",
             "Price;Day;Shop;Open\n1,5;5.1.2027;a;yes\n2;2027-01-05;a;true\n4;2027-01-04;;no\n");
  write_file("in.jsonl", R"({"shop": "a", "day": "2027-01-05", "open": true, "price": 3.5}
{"day": "2027-01-04", "open": false, "price": 4})");
  const std::vector<Field> keys{{"shop"}, {"day", CellType::date}, {"open", CellType::boolean}};
  std::vector<Field> fields = keys;
  fields.push_back({"price", CellType::decimal});
  const auto job = [&](Job& setup) {
    (setup.flag("--json", "") ? setup.json_lines<Cells>({"in.jsonl"}, fields)
                              : setup.rows<Cells>({"in.csv"}, fields))
        .map<Cells, Cells>([](const Cells& row, auto& emit) {
          emit(Cells(row.begin(), row.end() - 1), {row.back()});
        })
        .combine([](const Cells& a, const Cells& b) {
          return Cells{a[0].as<Decimal>() + b[0].as<Decimal>()};
        })
        .write_cells(keys, {fields.back()});
  };
  expect_in_every_shape(job, {}, "\\N\t2027-01-04\t0\t4.0\na\t2027-01-05\t1\t3.5\n");
  EXPECT_EQ(run_job(job, {"--json", "--format", "jsonl", "--top", "1"}).out,
            R"({"shop":null,"day":"2027-01-04","open":0,"price":4.0})"
            "\n");
  write_file("in.csv", "price,day,shop,open\n1,soon,a,no\n");
  EXPECT_THAT(run_job(job, {}).err, ::testing::HasSubstr("in.csv:2: the day is \"soon\""));
}

TEST(Cells, ARowOfAnotherShapeOrACellOfAnotherTypeIsAnError) {
  using ::testing::HasSubstr;
  const auto error_of = [](const Cells& row) {
    return run_job(
               [&](Job& job) {
                 job.items({std::pair(row, Unit{})})
                     .pairs()
                     .write_cells({{"n", CellType::integer}});
               },
               {})
        .err;
  };
  EXPECT_EQ(error_of({1}), "");
  EXPECT_THAT(error_of({1, 2}), HasSubstr("names 1 column where a row has 2 cells"));
  EXPECT_THAT(error_of({"1"}), HasSubstr("the column \"n\" gets text"));
  EXPECT_THAT([] { Cell(1.5).as<int64_t>(); },
              ::testing::ThrowsMessage<std::invalid_argument>(
                  HasSubstr("read as an integer, but holds a double")));
}

}  // namespace
}  // namespace quern::test
