// Misuse does not compile, or stops with a message. It never gives a number.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;

template <typename V, typename Given>
constexpr bool kEmits = requires(Emitter<Str, V> emit, Given given) { emit("key", given); };
template <typename V, typename... Given>
constexpr bool kEmitsInBraces =
    requires(Emitter<Str, V> emit, Given... given) { emit("key", {given...}); };

using CountAndSum = std::pair<uint64_t, int64_t>;

static_assert(kEmits<uint64_t, int> && kEmits<double, int> && kEmits<std::optional<int>, long>);
static_assert(!kEmits<int, double> && !kEmits<std::optional<int>, double>);
static_assert(kEmits<CountAndSum, std::tuple<int, int>> && kEmitsInBraces<CountAndSum, int, int>);
static_assert(!kEmits<CountAndSum, std::pair<int, double>>);
static_assert(!kEmitsInBraces<CountAndSum, int, double>);
static_assert(!std::invocable<Emitter<int, Unit>, double>);

class Misuse : public ::testing::Test {
 protected:
  Misuse() { write_file("in", "1\n-1\nx\n4\n"); }

  template <typename K, typename V>
  static Pairs<K, V> each_line(Job& job, auto function) {
    return job.lines(job.inputs()).map<K, V>([=](uint64_t, Text line, auto& emit) {
      function(std::string(line), emit);
    });
  }

  static Pairs<Str, int> ones(Job& job) {
    return each_line<Str, int>(job, [](const std::string& line, auto& emit) { emit(line, 1); });
  }

  // Sums the lines, under one key.
  template <typename V>
  static void sum_lines(Job& job, V (*parse)(const std::string&)) {
    each_line<Unit, V>(job, [parse](const std::string& line, auto& emit) { emit({}, parse(line)); })
        .combine(Sum{})
        .write("sum");
  }

  static void expect_stop(const JobFunction& job, const std::string& message) {
    for (std::vector<std::string> arguments : execution_shapes()) {
      arguments.emplace_back("in");
      const Outcome outcome = run_job(job, arguments);
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, HasSubstr(message));
    }
  }

 private:
  Scratch scratch_;
};

TEST_F(Misuse, AnIntegerThatDoesNotFitIsNamed) {
  expect_stop(
      [](Job& job) {
        each_line<Str, uint64_t>(job, [](const std::string& line, auto& emit) {
          emit(line, std::stoi(line));
        }).write("a", "b");
      },
      "in:2: -1 does not fit an unsigned integer of 64 bits");
  expect_stop(
      [](Job& job) {
        each_line<std::pair<Str, int8_t>, Unit>(job, [](const std::string& line, auto& emit) {
          emit({line, 127 + line.size()});
        }).write("a", "b");
      },
      "in:1: 128 does not fit a signed integer of 8 bits");
  expect_stop(
      [](Job& job) {
        each_line<Unit, uint8_t>(job, [](const std::string&, auto& emit) {
          emit({}, 100);
        }).combine([](uint8_t a, uint8_t b) {
            return a + b;
          }).write("a");
      },
      "the combiner: 300 does not fit");
}

TEST_F(Misuse, AByteMayBeAnyKindOfChar) {
  const auto job_function = [](Job& job) {
    each_line<uint8_t, Unit>(job, [](const std::string&, auto& emit) { emit('\xFF'); }).write("a");
  };
  EXPECT_EQ(run_job(job_function, {"in", "--top", "1"}).out, "255\n");
}

TEST_F(Misuse, AFieldThatWasNotAskedFor) {
  write_file("in", "a,b\n1,2\n");
  expect_stop(
      [](Job& job) {
        job.rows(job.inputs(), {"a"})
            .map<Str, Str>([](const Row& row, auto& emit) { emit(row[0], row[1]); })
            .write("a", "b");
      },
      "in:2: there is no row[1]");
}

TEST_F(Misuse, ASecondWalkOfTheValues) {
  const auto twice = [](Str, auto values) {
    const auto count = std::ranges::distance(values);
    return count + *values.begin();
  };
  expect_stop([&](Job& job) { ones(job).reduce(twice).write("a", "b"); },
              "at the key \"-1\": the values of a key can be walked only once");
}

TEST_F(Misuse, AValueFromTheEmptySideOfAJoin) {
  expect_stop(
      [](Job& job) {
        ones(job)
            .group()
            .with(ones(job).filter([](Str key, int) { return key != "x"; }))
            .reduce([](Str, auto, auto side) { return *side.begin(); })
            .write("a", "b");
      },
      "at the key \"x\": there is no value to read");
}

TEST_F(Misuse, AnExceptionNamesItsRecord) {
  const std::string message = "in:3: stoi (std::invalid_argument)";
  expect_stop([](Job& job) { sum_lines<int>(job, [](auto& line) { return std::stoi(line); }); },
              message);
  const auto each_text = [](Text text, auto& emit) {
    for (const Text line : lines(text)) emit(std::stoi(std::string(line)));
  };
  expect_stop([&](Job& job) { job.text(job.inputs()).map<int, Unit>(each_text).write("a"); },
              message);
  const auto whole_text = [](Text, auto&) { throw std::runtime_error("no"); };
  expect_stop([&](Job& job) { job.text(job.inputs()).map<int, Unit>(whole_text).write("a"); },
              "in:1-4: no (std::runtime_error)");
  const auto to_number = [](Str key) { return std::stoi(std::string(key)); };
  expect_stop([&](Job& job) { ones(job).map_keys(to_number).write("a", "b"); },
              "at the key \"x\": stoi");

  write_file("in", "{\"n\": 1}\n\n{\"n\": \"x\"}\n");
  const auto each_row = [=](const Row& row, auto& emit) { emit(to_number(row[0])); };
  expect_stop(
      [&](Job& job) { job.json_lines(job.inputs(), {"n"}).map<int, Unit>(each_row).write("a"); },
      message);
}

TEST_F(Misuse, OnlyTheTotalOfASignedSumHasToFit) {
  const auto rise_and_fall = [](const std::string& term, int rises, int falls) {
    std::string text;
    for (int i = 0; i < rises + falls; ++i) text += (i < rises ? "" : "-") + term + '\n';
    write_file("in", text);
  };
  const auto integers = [](Job& job) {
    sum_lines<int64_t>(job, [](auto& line) { return int64_t{std::stoll(line)}; });
  };
  const auto decimals = [](Job& job) {
    sum_lines<Decimal>(job, [](auto& line) { return Decimal::parse(line).value(); });
  };
  rise_and_fall("9000000000000000000", 500, 501);
  expect_in_every_shape(integers, {"in"}, "-9000000000000000000\n");
  expect_in_every_shape(decimals, {"in"}, "-9000000000000000000.0\n");
  rise_and_fall("9000000000000000000", 500, 600);
  expect_stop(integers, "a sum does not fit its type");
  expect_stop(decimals, "a sum does not fit its type");
}

TEST_F(Misuse, TheLeastAndGreatestDoNotDependOnTheOrder) {
  std::array values{-0.0, 0.0, 1.0, double{NAN}};
  const auto bits = [](double value) { return std::bit_cast<uint64_t>(value); };
  std::ranges::sort(values, {}, bits);
  do {
    EXPECT_EQ(bits(std::ranges::fold_left_first(values, Min{}).value()), bits(-0.0));
    EXPECT_TRUE(std::isnan(std::ranges::fold_left_first(values, Max{}).value()));
  } while (std::ranges::next_permutation(values, {}, bits).found);
}

TEST_F(Misuse, EveryFormatKeepsEveryDigitAndWhatIsMissing) {
  using Cells = std::tuple<Decimal, Decimal, float, std::optional<Str>>;
  const auto job_function = [](Job& job) {
    each_line<Unit, Cells>(job,
                           [](const std::string&, auto& emit) {
                             emit({}, {*Decimal::parse("4.25"),
                                       *Decimal::parse("1234567890123456.78"), 0.1F, std::nullopt});
                           })
        .top(1)
        .write("a", "b", "c", "d");
  };
  EXPECT_EQ(run_job(job_function, {"in", "--format", "jsonl"}).out,
            "{\"a\":4.25,\"b\":1234567890123456.78,\"c\":0.1,\"d\":null}\n");
  EXPECT_EQ(run_job(job_function, {"in", "--format", "sexp"}).out,
            "(((4.25 1234567890123456.78 0.1 ())))\n");
  EXPECT_EQ(run_job(job_function, {"in", "--format", "sqlite", "-o", "db"}).err, "");
  EXPECT_EQ(shell("sqlite3 -quote db 'select * from job'").out,
            "4.25,'1234567890123456.78',0.10000000000000000555,NULL\n");
}

}  // namespace
}  // namespace quern::test
