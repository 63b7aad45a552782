// Several results of one job, and what can be done to a result's lists and text.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <format>

#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

void odd_and_even(Job& job) {
  const bool fails = job.flag("--fail", "");
  const auto numbers = job.items<std::pair<int, int>>({{1, 1}, {2, 4}, {3, 9}}).pairs().top(0);
  numbers.filter([](int n, int) { return n % 2 == 1; }).write_to("odd", "n", "square");
  numbers.filter([=](int n, int) { return fails ? throw Error("no") : n % 2 == 0; })
      .write_to(job.option("--name", "even", ""), "n", "square");
}

TEST(NamedResults, AreFoldersOrTablesThatAppearTogether) {
  const Scratch scratch;
  EXPECT_EQ(run_job(odd_and_even, {"-o", "out", "--fail"}).status, 1);
  EXPECT_EQ(run_job(odd_and_even, {"-o", "out.db", "--format", "sqlite", "--fail"}).status, 1);
  EXPECT_THAT(names_in("."), ::testing::IsEmpty());

  ASSERT_EQ(run_job(odd_and_even, {"-o", "out", "--reducers", "2", "--report", "run.html"}).err,
            "");
  EXPECT_EQ(shell("cd out && echo * */* && cat odd/* even/*").out,
            "_SUCCESS even odd even/part-00000 even/part-00001 odd/part-00000 "
            "odd/part-00001\n1\t1\n3\t9\n2\t4\n");
  ASSERT_EQ(run_job(odd_and_even, {"-o", "out.db", "--format", "sqlite"}).err, "");
  EXPECT_EQ(shell("sqlite3 out.db 'select * from odd; select * from even'").out, "1|1\n3|9\n2|4\n");
  EXPECT_THAT(execute(odd_and_even).named_rows.at("even"), ElementsAre(Cells{2, 4}));
  EXPECT_EQ(run_job(odd_and_even, {"--check"}).status, 0);
}

TEST(NamedResults, ReplaceAnEarlierSetButNoFolderOfRuns) {
  const Scratch scratch;
  ASSERT_EQ(run_job(odd_and_even, {"-o", "out"}).err, "");
  ASSERT_EQ(run_job(odd_and_even, {"-o", "out", "--overwrite", "--name", "rest"}).err, "");
  EXPECT_THAT(names_in("out"), ElementsAre("_SUCCESS", "odd", "rest"));
  write_file("out/odd/notes", "");
  EXPECT_THAT(run_job(odd_and_even, {"-o", "out", "--overwrite"}).err,
              HasSubstr("it holds odd/notes"));
  for (const char* name : {"runs/monday/_SUCCESS", "runs/monday/part-00000"}) write_file(name, "");
  EXPECT_THAT(run_job(odd_and_even, {"-o", "runs", "--overwrite"}).err,
              HasSubstr("it holds monday/,"));
  write_file("runs/_SUCCESS", "");
  EXPECT_THAT(run_job(odd_and_even, {"-o", "runs", "--overwrite"}).err,
              HasSubstr("it holds monday/_SUCCESS"));
}

TEST(NamedResults, NeedAFolderAndPlainNamesThatDiffer) {
  EXPECT_THAT(run_job(odd_and_even, {}).err, HasSubstr("name a folder for them with -o"));
  EXPECT_THAT(run_job(odd_and_even, {"--name", "ODD"}).err, HasSubstr("two results called"));
  EXPECT_THAT(run_job(odd_and_even, {"--name", "../up"}).err, HasSubstr("cannot be called"));
}

TEST(ValueFilters, ServeAListAndAReducerAlike) {
  // Key 0 has each number three times in a row, and the other keys have one odd number.
  std::vector<std::pair<int, int>> numbers;
  std::string all = "0\t0";
  numbers.reserve(90'000);
  for (int i = 0; i < 90'000; ++i) numbers.emplace_back(0, i / 3);
  for (int i = 2; i < 30'000; i += 2) all += std::format(",{}", i);
  numbers.insert(numbers.end(), {{1, 7}, {2, 7}});
  const auto groups_of = [&](Job& job) { return job.items(numbers).pairs().group(); };
  const auto is_even = [](int n) { return n % 2 == 0; };
  const auto size = [](int, auto... values) {
    return std::tuple(std::ranges::distance(values)...);
  };
  expect_in_every_shape([&](Job& job) { groups_of(job).unique().filter(is_even).write("k", "v"); },
                        {}, all + "\n1\t\n2\t\n");
  expect_in_every_shape(
      [&](Job& job) { groups_of(job).filter(is_even).unique().reduce(size).write("k", "n"); }, {},
      "0\t15000\n1\t0\n2\t0\n");
  expect_in_every_shape(
      [&](Job& job) {
        const auto groups = groups_of(job);
        groups.unique().look_up(groups).reduce(size).write("k", "unique", "all");
      },
      {}, "0\t30000\t90000\n1\t1\t1\n2\t1\t1\n");
}

TEST(RawText, IsLeftUntouchedOnlyWhereTsvCanBearIt) {
  const auto job = [](Job& setup) {
    setup.items({std::pair(Raw{"a\tb\\"}, Str("a\tb"))}).pairs().write("raw", "text");
  };
  EXPECT_EQ(run_job(job, {}).out, "a\tb\\\ta\\tb\n");
  EXPECT_EQ(run_job(job, {"--format", "jsonl"}).out, R"({"raw":"a\tb\\","text":"a\tb"})"
                                                     "\n");
}

}  // namespace
}  // namespace quern::test
