#include "hadoop/streaming/streaming_job.h"

namespace quern::test {
namespace {

class StreamingCheck : public StreamingJob {
 protected:
  StreamingCheck() {
    write_file("in/a.txt", "a\t1\nb\t8\nb\t16\nb\t32\nb\t64\nb\t80\n");
    write_file("mean.awk",
               "$1 != key && n { print key \"\\t\" sum / n; sum = n = 0 }\n"
               "{ key = $1; sum += $2; n++ }\n"
               "END { if (n) print key \"\\t\" sum / n }\n");
  }

  static std::string check(const std::string& steps) {
    return job("--check " + steps, "-files mean.awk");
  }
};

TEST_F(StreamingCheck, PassesASoundJobAndWritesNothing) {
  output_of(check("-mapper cat -combiner cat -reducer 'awk -f mean.awk'"));
  expect_no_trace();
}

TEST_F(StreamingCheck, CatchesAMeanOfMeans) {
  expect_failure(check("-mapper cat -combiner 'awk -f mean.awk' -reducer 'awk -f mean.awk'"), 1,
                 "key \"b\" depends on how the job is run. Row 2 is\n  b\t40\n");
  expect_no_trace();
}

TEST_F(StreamingCheck, CatchesAMapperThatKeepsState) {
  expect_failure(check("-mapper 'cat -n' -reducer NONE"), 1, "keeping state from one line");
}

}  // namespace
}  // namespace quern::test
