// Streaming jobs that succeed: what quern promises beyond Hadoop's bytes.

#include "hadoop/streaming/streaming_job.h"

namespace quern::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Streaming = StreamingJob;

TEST_F(Streaming, ValuesArriveInInputOrderWhateverTheBudget) {
  output_of(R"(seq 300000 | awk '{ print $1 * 7919 % 1000 "\t" $1 }' >in/a.txt)");
  output_of("seq 9 | sed 's/^/5\t-/' >in/b.txt");
  const std::string expected = output_of("LC_ALL=C sort -s -t $'\\t' -k1,1 in/* | cksum");
  for (const std::string shape : {"-j 1", "-j 4", "-j 3 --memory 1M"}) {
    for (const std::string generic :
         {"", "-D mapreduce.job.maps=23 -D mapred.map.max.attempts=2"}) {
      EXPECT_EQ(output_of(job("-mapper cat -reducer cat --overwrite " + shape, generic) +
                          " && cksum <out/part-00000"),
                expected)
          << shape << ' ' << generic;
    }
  }
}

TEST_F(Streaming, ALongLineNeedsRoomInTheBudget) {
  const std::string line = "k\t" + std::string(5'000'000, 'v') + '\n';
  write_file("in/a.txt", line + "a\t1");
  EXPECT_TRUE(result_of("-mapper cat -reducer cat -j 1 --memory 64M") == "a\t1\n" + line);
  expect_failure(job("-mapper cat --memory 1M"), 1, "in/a.txt: a line is longer than");
  expect_failure(job("-mapper cat --memory 1M", "-D textinputformat.record.delimiter=%"), 1,
                 "in/a.txt: a record is longer than");
  write_file("in/a.txt", "");
  expect_failure(job("-mapper 'cat /dev/zero' --memory 1M"), 1, "printed: a line is longer");
}

TEST_F(Streaming, AggregatesMoreDistinctValuesThanFitInMemory) {
  // Each of 100,000 values comes twice, far apart; half of them count 1 each time, and half 3.
  output_of(R"(seq 200000 | awk '{ v = $1 % 100000
    print "UniqValueCount:u\t" v; print "ValueHistogram:h\t" v "\t" 1 + v % 2 * 2 }' >in/a.txt)");
  EXPECT_EQ(result_of("-mapper cat -reducer aggregate --memory 1M"),
            "u\t100000\nh\t100000\t2\t6\t6\t4.0\t2.0\n");
}

TEST_F(Streaming, TheWordCountExample) {
  write_file("in/a.txt", "to be or\nnot to be\n");
  write_file("in/b.txt", "be\n");
  EXPECT_EQ(result_of("-file " QUERN_SOURCE_DIR "/examples/streaming/count_*.py "
                      "-mapper count_map.py -combiner count_reduce.py -reducer count_reduce.py"),
            "be\t3\nnot\t1\nor\t1\nto\t2\n");
}

TEST_F(Streaming, TheLinksExample) {
  write_file("pages/a.com.html", R"(<a href="http://c.org/x">c</a> <a href="https://b.net">b</a>
<a href="http://a.com/self">a</a> <a href="http://c.org/y">c</a>)");
  write_file("pages/b.net.html", R"(<A HREF='http://a.com/'>a</A>)");
  EXPECT_EQ(output_of("quern streaming -input pages -output out -file " QUERN_SOURCE_DIR
                      "/examples/streaming/links_*.py " QUERN_BUILD_DIR "/htmltohosts "
                      "-mapper links_map.py -reducer links_reduce.py && cat out/part-*"),
            "a.com\tb.net,c.org\nb.net\ta.com\n");
}

TEST_F(Streaming, ATaskHasAFolderOfItsOwn) {
  write_file("table.txt", "shipped\n");
  write_file("map.sh", "cat renamed; ls; touch litter");
  EXPECT_EQ(result_of("-mapper map.sh -io keyonlytext -numReduceTasks 0",
                      "-files map.sh,table.txt#renamed"),
            "shipped\nmap.sh\nrenamed\ntmp\n");
  EXPECT_THAT(names_in("."), ElementsAre("in", "map.sh", "table.txt", "temp"));
  EXPECT_NE(shell("test -x map.sh").status, 0);
  expect_no_trace();
}

TEST_F(Streaming, FilesBesideThePartAreCommitted) {
  write_file("map.sh", R"(cat >"${mapreduce_task_output_dir#file:}/copy")");
  EXPECT_EQ(output_of(job("-mapper map.sh -file map.sh") + " && cat out/copy"), "b\t1\na\t2\n");
}

TEST_F(Streaming, AScriptThatWasNotShippedIsFoundWithAWarning) {
  write_file("map.awk", "{ print $2 }");
  expect_said(job("-mapper 'awk -f map.awk'"), "a cluster needs -files map.awk");
  EXPECT_EQ(result_of("-mapper 'awk -f map.awk'"), "1\t\n2\t\n");
}

TEST_F(Streaming, ShowsStandardErrorAndCounters) {
  write_file("in/b.txt", "c\t3\n");
  write_file("map.sh", R"(exec >&2
echo a remark; echo reporter:counter:lines,seen,5; echo reporter:counter:lines,seen,-1)");
  const std::string loud = "quern streaming -input in -output out -mapper map.sh -file map.sh";
  expect_said(loud, "map 1: a remark\n");
  expect_said(loud, "  lines\n    seen=8\n");
  EXPECT_EQ(output_of(job("-mapper cat") + " 2>&1"), "");
}

TEST_F(Streaming, AFailureShowsTheStatus) {
  expect_failure(job(R"(-mapper 'sh -c "echo reporter:status:halfway >&2; exit 1"')"), 1,
                 "its status was 'halfway'");
}

TEST_F(Streaming, WarnsOfWhatHadoopIgnores) {
  const std::string comparator =
      " -D mapred.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator";
  const std::string options = "-D mapreduce.partition.keycomparator.options=";
  expect_said(job("-mapper cat", options + "-rn" + comparator), "-rn");
  expect_said(job("-mapper cat", options + "-k2,2n" + comparator), "-k2 sees nothing");
  expect_said(job("-mapper cat", options + "-n"), "have no effect without");
  expect_said(job("-mapper cat", R"(-D 'stream.map.output.field.separator=\t')"), "backslash");
  expect_said(job("-mapper cat -mapper false"), "only the first -mapper");
  expect_said(job("-mapper cat -cmdenv 'A=x y'"), "'y' in 'A=x y' is dropped");
  expect_said(job("-mapper true -reducer 'wc -l'"), "a reducer without input");
}

TEST_F(Streaming, PropertiesComeFromFilesAndTuningIsAccepted) {
  write_file("job.xml",
             "<configuration><property><name>my.word</name><value>a&amp;${other}</value>"
             "</property></configuration>");
  EXPECT_EQ(result_of("-mapper 'printenv my_word'",
                      "-conf job.xml -D other=b -D io.sort.mb=9 -D mapreduce.map.memory.mb=4096"),
            "a&b\t\n");
  write_file("job.xml", "<configuration>\n<property></configuration>");
  expect_failure(job("-mapper cat", "-conf job.xml"), 1, "job.xml:2");
}

TEST_F(Streaming, TasksGetTheVariablesOfTheirContainers) {
  write_file("show.sh", R"sh(cat; echo "$1:$A:$B:$C")sh");
  const auto seen = [](const std::string& generic, const std::string& options = "") {
    return result_of(
        "-io keyonlytext -mapper 'show.sh map' -combiner 'show.sh more' "
        "-reducer 'show.sh reduce' " +
            options,
        "-files show.sh " + generic);
  };
  write_file("in/a.txt", "");
  EXPECT_EQ(seen("-D mapred.child.env=A=1,B=x=y"), "map:1:x=y:\nmore:1:x=y:\nreduce:1:x=y:\n");
  EXPECT_EQ(seen("-D mapred.child.env=A=1,B=2 -D mapreduce.map.env=A=3"),
            "map:3::\nmore:3::\nreduce:1:2:\n");
  EXPECT_EQ(seen("-D mapred.reduce.child.env=A=1,B=2 -D mapreduce.reduce.env.B=3,4"),
            "map:::\nmore:::\nreduce:1:3,4:\n");
  EXPECT_EQ(seen("-D mapreduce.map.env=A=1,B=2", "-cmdenv A=3"),
            "map:3:2:\nmore:3:2:\nreduce:3::\n");
  EXPECT_EQ(seen("-D mapreduce.admin.user.env=A=1,C=2 "
                 "-D 'mapreduce.reduce.env=A=3,B=$C-${C}-{{C}}-$NO_SUCH'"),
            "map:1::2\nmore:1::2\nreduce:1:3:2-2-2-:2\n");
}

TEST_F(Streaming, AnInterpreterIsLookedForWhereTheTaskWould) {
  output_of("mkdir -p kit/bin && ln -s /bin/sh kit/bin/own-sh");
  write_file("by_env", "#!/usr/bin/env own-sh\ncat\n");
  write_file("by_path", "#!tools/bin/own-sh\ncat\n");
  const std::string files = "-files kit#tools,by_env,by_path ";
  const std::string sorted = "a\t2\nb\t1\n";
  EXPECT_EQ(result_of("-mapper by_path", files), sorted);
  EXPECT_EQ(result_of("-mapper by_env -cmdenv PATH=tools/bin:/bin", files), sorted);
  const std::string for_maps = files + "-D 'mapreduce.map.env=PATH=$PWD/tools/bin:$PATH'";
  EXPECT_EQ(result_of("-mapper by_env -combiner 'own-sh by_env'", for_maps), sorted);
  expect_failure(job("-mapper cat -reducer by_env", for_maps), 1,
                 "own-sh, which is not on the PATH");
}

TEST_F(Streaming, OverwritesAResultThatAnS3aCommitterNamed) {
  write_file("out/part-00000-job_1700000000000_0007", "old\n");
  write_file("out/part-00001-0a1b2c3d-0000-4000-8000-0123456789ab.gz", "old\n");
  const std::string sparks = "part-00002-0a1b2c3d-0000-4000-8000-0123456789ab-c000.csv";
  write_file("out/" + sparks, "theirs\n");
  expect_failure(job("-mapper cat --overwrite"), 5, "it holds " + sparks);
  std::filesystem::remove("out/" + sparks);
  EXPECT_EQ(result_of("-mapper cat --overwrite"), "a\t2\nb\t1\n");
}

TEST_F(Streaming, ReadsTheCompressedOutputThatItWrites) {
  output_of("seq -w 200000 | sed 's/$/\tv/' >in/a.txt");
  for (const std::string codec : {"Gzip", "BZip2", "Default"}) {
    output_of(job("-mapper cat --overwrite",
                  "-D mapred.output.compress=true -D mapred.output.compression.codec="
                  "org.apache.hadoop.io.compress." +
                      codec + "Codec"));
    EXPECT_THAT(names_in("out"), ElementsAre("_SUCCESS", HasSubstr("part-00000.")));
    output_of("quern streaming -input out -output back -mapper cat --overwrite");
    EXPECT_EQ(shell("cmp in/a.txt back/part-00000").status, 0) << codec;
  }
}

}  // namespace
}  // namespace quern::test
