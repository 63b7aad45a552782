// After a combiner, equal keys reach one reducer together, or the job stops.

#include "hadoop/streaming/streaming_job.h"

namespace quern::test {
namespace {

class StreamingCombiner : public StreamingJob {
 protected:
  static constexpr const char* kTwoFields = "-D stream.num.map.output.key.fields=2 ";

  static void give_two_mappers(const std::string& text) {
    write_file("in/a.txt", text);
    write_file("in/b.txt", text);
  }

  static void expect_no_effect_of_cat(const std::string& generic, const std::string& options = "") {
    const std::string steps = "-mapper cat -reducer cat " + options;
    EXPECT_EQ(result_of(steps + " -combiner cat", generic), result_of(steps, generic)) << generic;
  }
};

TEST_F(StreamingCombiner, KeepsAKeyOfSeveralFields) {
  give_two_mappers("a\tx\t1\na\ty\t1\n");
  const std::string steps = "-mapper cat -combiner cat -reducer cat";
  EXPECT_EQ(result_of(steps, kTwoFields), "a\tx\t1\na\tx\t1\na\ty\t1\na\ty\t1\n");
  output_of(job("--check " + steps, kTwoFields));
}

TEST_F(StreamingCombiner, KeepsKeysThatLackFieldsOrValues) {
  give_two_mappers("a\ty\na\tx\na\n\na\t\nb\tx\t\nb\tx\t1\t2\n");
  for (const std::string fields : {"2", "3", "99"}) {
    const std::string generic = "-D stream.num.map.output.key.fields=" + fields;
    const std::string steps = "-mapper cat -reducer 'cut -f 1,2' -numReduceTasks 2";
    EXPECT_EQ(result_of(steps + " -combiner cat", generic), result_of(steps, generic)) << fields;
  }
  give_two_mappers("a\tx\na\ty\n");
  EXPECT_EQ(result_of("-mapper cat -combiner 'cut -f 1,2' -reducer uniq", kTwoFields),
            "a\tx\na\ty\n");
}

TEST_F(StreamingCombiner, KeepsASecondarySort) {
  give_two_mappers("a\t9\tv\nb\t1\tv\na\t10\tv\nb\t2\tv\n");
  expect_no_effect_of_cat(
      std::string(kTwoFields) +
          "-D mapred.output.key.comparator.class=org.apache.hadoop.mapred.lib."
          "KeyFieldBasedComparator -D 'mapred.text.key.comparator.options=-k1,1 -k2,2nr' "
          "-D mapred.text.key.partitioner.options=-k1,1",
      "-partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner -numReduceTasks 2");
}

TEST_F(StreamingCombiner, KeepsKeysUnderOtherSeparators) {
  give_two_mappers("a,y,2\na,x,3\na,x,1\n");
  const std::string commas = std::string(kTwoFields) + "-D stream.map.output.field.separator=, ";
  expect_no_effect_of_cat(commas, "-numReduceTasks 2");
  expect_no_effect_of_cat(commas +
                          "-D stream.reduce.input.field.separator=, "
                          "-D stream.reduce.output.field.separator=,");
}

TEST_F(StreamingCombiner, StopsAtAKeyThatItsLinesWouldCut) {
  give_two_mappers("a\tx,1\na\ty,1\n");
  const std::string steps = "-mapper cat -combiner cat -reducer cat";
  expect_failure(job(steps, "-D stream.map.output.field.separator=,"), 1,
                 "the key 'a\tx' would be cut in two");
  give_two_mappers("a,x\t1\n");
  expect_failure(job(steps, "-D stream.reduce.output.field.separator=,"), 1,
                 "the key 'a,x' would be cut in two");
  expect_no_trace();
}

TEST_F(StreamingCombiner, StopsIfChangedKeysReachTwoReducers) {
  write_file("in/a.txt", "A\t1\n");
  write_file("in/b.txt", "a\t2\nB\t3\n");
  const std::string steps = "-mapper cat -combiner 'tr A-Z a-z' -reducer cat";
  EXPECT_EQ(result_of(steps), "a\t1\na\t2\nb\t3\n");
  for (const std::string generic : {"", "-D mapreduce.map.maxattempts=2"}) {
    expect_failure(job(steps + " -numReduceTasks 3", generic), 1,
                   "reducers 0 and 2 would each get a part of the key 'a'");
  }
  expect_no_trace();
}

TEST_F(StreamingCombiner, StopsIfChangedPartitionFieldsReachTwoReducers) {
  write_file("in/a.txt", "A\tx\t1\na\ty\t2\n");
  expect_failure(job("-mapper cat -combiner 'tr A-Z a-z' -numReduceTasks 3 -partitioner "
                     "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner",
                     std::string(kTwoFields) + "-D mapred.text.key.partitioner.options=-k1,1"),
                 1, "would each get a part of the key 'a'");
}

// Without a tab the count is part of the key, so the combiner changes every key. But each word
// stays with the reducer of "word 1".
TEST_F(StreamingCombiner, MayChangeKeysThatStayWithOneReducer) {
  write_file("in/a.txt", "a 1\na 1\nb 1\n");
  write_file("in/b.txt", "a 1\nb 1\nb 1\nb 1\n");
  write_file("sum.awk", "{ sum[$1] += $2 } END { for (word in sum) print word, sum[word] }");
  EXPECT_EQ(output_of(job("-mapper cat -combiner 'awk -f sum.awk' -reducer 'awk -f sum.awk' "
                          "-numReduceTasks 3",
                          "-files sum.awk") +
                      " && sort out/part-*"),
            "a 3\t\nb 4\t\n");
}

}  // namespace
}  // namespace quern::test
