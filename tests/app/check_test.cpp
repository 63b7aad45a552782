#include <gmock/gmock.h>
#include <quern/quern.h>

#include "jobs.h"
#include "support/oracle.h"
#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

struct CommutativeFirst : First {
  static constexpr bool kCommutative = true;
};

class Check : public ::testing::Test {
 protected:
  Check() { write_file("marks", "a 1\nb 8\nb 16\nb 32\nb 64\n"); }

  template <typename Combine>
  static Outcome check_marks(Combine combine) {
    const auto job = [&](Job& setup) {
      setup.lines(setup.inputs())
          .map<Str, double>([](uint64_t, Text line, auto& emit) {
            emit(line.substr(0, 1), std::stod(std::string(line.substr(2))));
          })
          .combine(combine)
          .write("name", "mark");
    };
    return run_job(job, {"--check", "marks"});
  }

 private:
  Scratch scratch_;
};

TEST_F(Check, CatchesAMeanOfMeans) {
  const Outcome outcome = check_marks([](double a, double b) { return (a + b) / 2; });
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("key \"b\""), HasSubstr("Row 2 is\n  b\t43.0\n"),
                                 HasSubstr("mean of means")));
}

TEST_F(Check, CatchesAFalseClaimToBeCommutative) {
  EXPECT_EQ(check_marks(First{}).status, 0);
  EXPECT_THAT(check_marks(CommutativeFirst{}).err, HasSubstr("kCommutative"));
}

TEST_F(Check, CatchesAMapperThatKeepsState) {
  const auto job = [](Job& setup) {
    setup.lines(setup.inputs())
        .map<Str, uint64_t>(
            [seen = uint64_t{0}](uint64_t, Text line, auto& emit) mutable { emit(line, ++seen); })
        .write("line", "number");
  };
  const Outcome outcome = run_job(job, {"--check", "marks"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("key \"b 32\""));
}

TEST_F(Check, PassesTheBuiltInJobsAndWritesNothing) {
  write_file("text", random_text(1, 30'000));
  std::filesystem::create_directory("temp");
  for (const auto job :
       {jobs::wordcount, jobs::bigrams, jobs::lineindex, jobs::index, jobs::merge}) {
    const Outcome outcome =
        run_job(job, {"--check", "text", "marks", "-o", "out", "--temp", "temp"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_THAT(names_in("."), ::testing::ElementsAre("marks", "temp", "text"));
  EXPECT_THAT(names_in("temp"), ::testing::IsEmpty());
}

TEST_F(Check, RefusesInputThatCanBeReadOnlyOnce) {
  EXPECT_THAT(run_job(jobs::wordcount, {"--check", "-"}).err, HasSubstr("save it to a file first"));
}

}  // namespace
}  // namespace quern::test
