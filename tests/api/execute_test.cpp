// A job inside a program: no files, no output, no signal handlers, and no state of the process.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <csignal>
#include <format>
#include <future>
#include <latch>

#include "jobs.h"
#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::ThrowsMessage;

Pairs<Str, uint64_t> count_words(const auto& input) {
  return input
      .template map<Str, uint64_t>([](Str text, auto& emit) {
        for (const auto word : words(text)) emit(word, 1);
      })
      .combine(Sum{});
}

// Each split gives its own number, `repeats` times.
struct SplitNumbers {
  using Item = uint64_t;

  size_t count;
  size_t repeats = 1;

  size_t splits() const { return count; }
  void read(size_t split, auto&& give) const {
    for (size_t i = 0; i < repeats; ++i) give(split);
  }
};

std::string numbered_lines(size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += std::format("{:07}\n", i * 7919 % count);
  return text;
}

TEST(Execute, ReturnsThePairsOfItemsInMemory) {
  const auto counts =
      execute([](Job& job) { return count_words(job.items({"b a", "a"})); }, {.threads = 2});
  EXPECT_THAT(counts.pairs, ElementsAre(Pair("a", 2), Pair("b", 1)));
  static_assert(std::same_as<decltype(counts.pairs[0].first), std::string>);
}

TEST(Execute, RunsAJobOfTheCommandOnFilesInMemory) {
  const Result result =
      execute(jobs::index, {.arguments = {"--min-length", "2", "books"},
                            .files = {{"books/1", "mill a\n"}, {"books/2", "mill oats\n"}}});
  EXPECT_THAT(result.rows,
              ElementsAre(Cells{"mill", Cell(Cells{"1", "2"})}, Cells{"oats", Cell(Cells{"2"})}));
}

TEST(Execute, ReadsRangesOfFilesAsTheCommandDoes) {
  const Scratch scratch;
  const std::string text = numbered_lines(50'000) + "caf\xE9\nlast";
  write_file("stored", text);
  const auto numbered = [](Job& job) {
    return job.lines(job.inputs()).map<Str, uint64_t>([](uint64_t number, Text line, auto& emit) {
      emit(line, number);
    });
  };
  for (const std::string name : {"stored", "held"}) {
    std::string skipped;
    const auto lines = execute(numbered, {.threads = 3,
                                          .split_size = 5000,
                                          .arguments = {name},
                                          .files = {{"held", text}},
                                          .skip_bad_records = true,
                                          .on_skipped = [&](Str line) { skipped += line; }});
    ASSERT_EQ(lines.pairs.size(), 50'001U);
    EXPECT_THAT(lines.pairs[7919], Pair("0007919", 2));
    EXPECT_THAT(lines.pairs.back(), Pair("last", 50'002));
    EXPECT_THAT(skipped, ::testing::StartsWith(name + ":50001: skipped: not valid text"));
    EXPECT_EQ(lines.counters.at("bad records skipped"), 1U);
  }
}

TEST(Execute, ASourceOfOnesOwnKeepsTheOrderOfItsSplits) {
  for (const size_t splits : {0, 1, 500}) {
    const auto numbers = execute(
        [=](Job& job) {
          return job.read(SplitNumbers{splits, 200}).key_by([](uint64_t) { return 0; });
        },
        {.threads = 4, .memory = 1 << 20});
    ASSERT_EQ(numbers.pairs.size(), splits * 200);
    EXPECT_TRUE(std::ranges::is_sorted(numbers.pairs));
  }
}

TEST(Execute, ThrowsWithThePlaceOfAFault) {
  const auto job = [](Job& setup) {
    return setup.read(SplitNumbers{9}).key_by([](uint64_t n) {
      return std::stoi(n < 4 ? "1" : "x");
    });
  };
  EXPECT_THAT([&] { execute(job); },
              ThrowsMessage<Error>(HasSubstr("split 4 of the source: stoi")));
  EXPECT_THAT([&] { execute(jobs::sort); },
              ThrowsMessage<UsageError>(HasSubstr("INPUT is required")));
  EXPECT_THAT([&] { execute(job, {.memory = 64}); },
              ThrowsMessage<UsageError>(HasSubstr("in bytes")));
  EXPECT_THAT([&] { execute(job, {.output = "out"}); },
              ThrowsMessage<UsageError>(HasSubstr("call write()")));
}

TEST(Execute, ASinkGetsTypedCellsAndIsCommittedOnlyAfterSuccess) {
  struct Recorder : MemorySink {
    void begin(const Schema& next) override { MemorySink::begin(schema = next); }
    void commit() override { ++commits; }
    Schema schema;
    int commits = 0;
  };
  using Wide = std::tuple<bool, int, uint64_t, float, Decimal, Date, Timestamp, std::optional<int>>;
  const Wide wide{true, -3, UINT64_MAX, 0.1F, 7, Date{1}, Timestamp{2}, std::nullopt};
  const auto job = [&](Job& setup) {
    const bool fails = setup.flag("--fail", "");
    setup.items({std::pair(Str("a\tb"), wide)})
        .pairs()
        .top(0)
        .filter([=](Str, Wide) { return fails ? throw Error("no") : true; })
        .write("k", "b", "i", "u", "f", "d", "date", "time", "none");
  };
  Recorder sink;
  EXPECT_THROW(execute(job, {.arguments = {"--fail"}, .sink = &sink}), Error);
  EXPECT_EQ(sink.commits, 0);
  EXPECT_TRUE(execute(job, {.sink = &sink}).rows.empty());
  EXPECT_EQ(sink.commits, 1);
  EXPECT_THAT(
      sink.rows[""],
      ElementsAre(Cells{"a\tb", true, -3, UINT64_MAX, 0.1, Decimal(7), Date{1}, Timestamp{2}, {}}));
  EXPECT_EQ(sink.schema.key_columns, 1U);
  EXPECT_EQ(sink.schema.columns.at(6).name, "date");
  EXPECT_EQ(sink.schema.columns.at(6).type, CellType::date);
}

TEST(Execute, PrintsNothingAndLeavesTheSignalsAlone) {
  const Scratch scratch;
  write_file("in", numbered_lines(400'000) + "\xFF\n");
  const auto handlers = [] {
    std::vector<sighandler_t> all;
    for (const int signal : {SIGBUS, SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ}) {
      struct sigaction action{};
      sigaction(signal, nullptr, &action);
      all.push_back(action.sa_handler);
    }
    return all;
  };
  const auto before = handlers();
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  execute(
      [&](Job& job) {
        count_words(job.text(job.inputs())).write("word", "count");
        job.before_writing([&] { EXPECT_EQ(handlers(), before); });
      },
      {.arguments = {"in"}, .skip_bad_records = true, .output = "out"});
  EXPECT_EQ(::testing::internal::GetCapturedStdout() + ::testing::internal::GetCapturedStderr(),
            "");
  EXPECT_THAT(names_in("out"), ElementsAre("_SUCCESS", "part-00000"));
}

TEST(Execute, AFileThatShrinksIsAnErrorAndNoSignal) {
  const Scratch scratch;
  write_file("in", numbered_lines(100'000));
  const auto job = [](Job& setup) {
    return setup.text({"in"}).map<int, Unit>(
        [](Text, auto&) { std::filesystem::resize_file("in", 10); });
  };
  EXPECT_THAT([&] { execute(job, {.threads = 1, .split_size = 5000}); },
              ThrowsMessage<Error>(HasSubstr("in: the file shrank")));
}

TEST(Execute, CanBeCancelledAndLeavesNothing) {
  const Scratch scratch;
  std::stop_source stop;
  const auto endless = [&](Job& job) {
    job.read(SplitNumbers{4, SIZE_MAX})
        .map<uint64_t, uint64_t>([&](uint64_t n, auto& emit) {
          stop.request_stop();
          emit(n, 1);
        })
        .combine(Sum{})
        .write("n", "count");
  };
  EXPECT_THROW(execute(endless, {.threads = 4, .output = "out", .stop = stop.get_token()}),
               Cancelled);
  EXPECT_THAT(names_in("."), ::testing::IsEmpty());

  stop = {};
  const auto spinning = [&](Job& job) {
    return job.read(SplitNumbers{0})
        .key_by(std::identity())
        .iterate({.rounds = UINT64_MAX}, [](auto same) { return same; });
  };
  auto running =
      std::async(std::launch::async, [&] { execute(spinning, {.stop = stop.get_token()}); });
  EXPECT_EQ(running.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
  stop.request_stop();
  EXPECT_THROW(running.get(), Cancelled);
}

// The limit of a line's length follows from the budget, so a shared one would show.
TEST(Execute, TwoRunsAtOnceKeepTheirOwnLimits) {
  const std::map<std::string, std::string> files{{"1", "first\n"},
                                                 {"2", std::string(5 << 20, 'x')}};
  std::latch both_running(2);
  const auto measure = [&](size_t memory) {
    const auto job = [&](Job& setup) {
      return setup.lines({"1", "2"}).map<size_t, Unit>([&](uint64_t, Text line, auto& emit) {
        if (line == "first") both_running.arrive_and_wait();
        emit(line.size());
      });
    };
    return execute(job, {.threads = 1, .memory = memory, .files = files}).pairs.back().first;
  };
  auto small = std::async(std::launch::async, measure, 1 << 20);
  EXPECT_EQ(measure(1 << 30), 5U << 20);
  EXPECT_THROW(small.get(), Error);
}

TEST(Parameters, AJobMayUseOneBeforeItAsksForTheNext) {
  const auto job = [](Job& setup) {
    const int first = std::stoi(setup.argument("FIRST", ""));
    const int second = std::stoi(setup.argument("SECOND", ""));
    setup.items({std::pair(first + second, setup.count("--late", 0, ""))}).pairs().write("a", "b");
  };
  EXPECT_EQ(run_job(job, {"1", "-j", "2", "2", "--late", "5"}).out, "3\t5\n");
  const Outcome refused = run_job(job, {"x", "2", "--late", "5"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("stopped while it named its parameters: stoi"));
}

}  // namespace
}  // namespace quern::test
