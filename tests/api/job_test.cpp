// Parameters, side files, formats, and the mistakes that a job's author can make.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;

class JobApi : public ::testing::Test {
 protected:
  JobApi() { write_file("in", "one two\nthree\n"); }

  template <typename K, typename V>
  static Pairs<K, V> just(Job& job, const K& key, const V& value) {
    return job.text(job.inputs()).map<K, V>([=](Text, auto& emit) { emit(key, value); });
  }

  static void expect_failure(const JobFunction& job, int status, const std::string& message) {
    const Outcome outcome = run_job(job, {"in"});
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }

  Scratch scratch;
};

TEST_F(JobApi, ParametersComeFromTheCommandLine) {
  const auto job_function = [](Job& job) {
    const auto inputs = job.inputs();
    const std::tuple parameters{job.argument("NAME", ""), job.flag("-l,--loud", ""),
                                job.option("--mood", "calm", ""), job.count("--size", 3, "", 1, 9),
                                job.number("--share", 0.5, "")};
    job.text(inputs)
        .map<Unit, std::remove_const_t<decltype(parameters)>>(
            [=](Text, auto& emit) { emit({}, parameters); })
        .write("name", "loud", "mood", "size", "share");
  };
  EXPECT_EQ(run_job(job_function, {"x", "in"}).out, "x\t0\tcalm\t3\t0.5\n");
  EXPECT_EQ(
      run_job(job_function, {"-l", "[a,b]", "--size=9", "in", "--share", "-2", "--mood", "[c]"})
          .out,
      "[a,b]\t1\t[c]\t9\t-2.0\n");
  const Outcome refused = run_job(job_function, {"x", "in", "--size", "10"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--size takes a whole number from 1 to 9, not '10'"));
}

TEST_F(JobApi, ASideFileIsDecodedLikeAnInput) {
  shell(R"(printf '\xEF\xBB\xBFtwo\r\n' | gzip >stop.gz)");
  const auto job_function = [](Job& job) {
    std::set<Str> stop;
    for (const Text line : lines(job.side_file(job.option("--stop", "", "")))) stop.insert(line);
    job.lines(job.inputs())
        .map<Str, uint64_t>([stop](uint64_t number, Text line, auto& emit) {
          for (const Str word : words(line)) {
            if (!stop.contains(word)) emit(word, number);
          }
        })
        .write("word", "line");
  };
  EXPECT_EQ(run_job(job_function, {"in", "--stop", "stop.gz"}).out, "one\t1\nthree\t2\n");
  EXPECT_EQ(run_job(job_function, {"in"}).out, "one\t1\nthree\t2\ntwo\t1\n");
}

TEST_F(JobApi, EachFormatHoldsAwkwardValues) {
  const auto job_function = [](Job& job) {
    using Items = std::vector<std::pair<std::string, int>>;
    just(job, std::tuple(std::string("a\t\"b\\\1"), -7), Items{{"c,d", 1}, {"", 2}})
        .write("text", "number", "items");
  };
  EXPECT_EQ(run_job(job_function, {"in"}).out, "a\\t\"b\\\\\1\t-7\tc\\,d:1,\"\":2\n");
  EXPECT_EQ(run_job(job_function, {"in", "--format", "jsonl"}).out,
            R"({"text":"a\t\"b\\\u0001","number":-7,"items":[["c,d",1],["",2]]})"
            "\n");
  EXPECT_EQ(run_job(job_function, {"in", "--format", "sexp"}).out,
            "(((\"a\t\\\"b\\\\\1\" -7) ((\"c,d\" 1) (\"\" 2))))\n");
}

TEST_F(JobApi, TsvWritesNoTwoValuesAlike) {
  const auto tsv = [](const auto& value) {
    const std::string row =
        run_job([&](Job& job) { just(job, 0, value).write("key", "value"); }, {"in"}).out;
    return row.substr(2, row.size() - 3);
  };
  using List = std::vector<std::string>;
  EXPECT_EQ(tsv(std::string("\t\\t")), R"(\t\\t)");
  EXPECT_EQ(tsv(List{}), "");
  EXPECT_EQ(tsv(List{""}), R"("")");
  EXPECT_EQ(tsv(List{"a\\", "b,c:[d]", "\"\""}), R"(a\\,b\,c:[d],\"")");
  using Lists = std::vector<List>;
  EXPECT_EQ(tsv(Lists{List{"a:b", "c"}, List{}, List{""}, List{"[]"}}), R"(a\:b:c,\E,"",\[\])");
  EXPECT_EQ(tsv(std::vector<Lists>{Lists{List{"a", "b"}, List{"c"}}, Lists(1), Lists()}),
            R"([a:b]:[c],[],\E)");
}

TEST_F(JobApi, FractionsHaveAPointAndNoExponent) {
  const auto job_function = [](Job& job) {
    just(job, 3980, std::tuple(0.0, 4.2, 0.0005, 1e21)).write("id", "a", "b", "c", "d");
  };
  EXPECT_EQ(run_job(job_function, {"in", "--format", "sexp"}).out,
            "((3980 (0.0 4.2 0.0005 1000000000000000000000.0)))\n");
}

TEST_F(JobApi, AJobCanRejectALine) {
  const auto job_function = [](Job& job) {
    job.lines(job.inputs())
        .map<uint64_t, Str>([](uint64_t number, Text line, auto& emit) {
          if (line == "three") return line.reject("too short; add a word");
          emit(number, line);
        })
        .write("number", "line");
  };
  expect_failure(job_function, 1, "in:2: too short; add a word");
  const Outcome skipped = run_job(job_function, {"in", "--bad-records", "skip"});
  EXPECT_EQ(skipped.out, "1\tone two\n");
  EXPECT_EQ(skipped.err, "in:2: skipped: too short; add a word\n");
}

TEST_F(JobApi, AnExceptionInReduceLeavesNoOutput) {
  const auto job_function = [](Job& job) {
    just(job, 1, 1)
        .reduce([](int, auto) -> int { throw std::runtime_error("oops"); })
        .write("a", "b");
  };
  const Outcome outcome = run_job(job_function, {"in", "-o", "out"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "job: at the key \"1\": oops (std::runtime_error)\n");
  EXPECT_THAT(names_in("."), ::testing::ElementsAre("in"));
}

TEST_F(JobApi, AnythingThatIsThrownEndsTheJob) {
  write_file("text", "a\n");
  const auto job = [](Job& setup) {
    setup.text({"text"}).map<Str, Unit>([](Text, auto&) { throw 42; }).write("key");
  };
  const Outcome outcome = run_job(job, {"-o", "out"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("not a std::exception"));
  EXPECT_FALSE(std::filesystem::exists("out"));
}

TEST_F(JobApi, ASumThatOverflowsFails) {
  expect_failure(
      [](Job& job) {
        const auto large = just(job, 1, INT32_MAX);
        large.concat(large).combine(Sum{}).write("a", "b");
      },
      1, "a sum does not fit its type");
}

TEST_F(JobApi, MistakesInThePlanAreNamed) {
  expect_failure([](Job& job) { just(job, 1, 1); }, 1, "the job has no result");
  expect_failure(
      [](Job& job) {
        for (int i = 0; i < 2; ++i) just(job, 1, 1).write("a", "b");
      },
      1, "write() was called twice");
  expect_failure([](Job& job) { just(job, 1, 1).iterate({}, [](auto same) { return same; }); }, 1,
                 "would never end");
  expect_failure([](Job& job) { job.flag("--help", ""); }, 1, "name cannot be used");
  expect_failure(
      [](Job& job) {
        if (!job.inputs().empty()) job.flag("--late", "");
      },
      1, "asks for --late only sometimes");
}

}  // namespace
}  // namespace quern::test
