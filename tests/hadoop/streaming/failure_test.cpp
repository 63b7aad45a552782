// What goes wrong in a streaming job, and what is left afterwards.

#include <csignal>
#include <format>
#include <sstream>

#include "hadoop/streaming/streaming_job.h"

namespace quern::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class StreamingFailure : public StreamingJob {
 protected:
  // Starts two children, one outside its process group, lists all three in `pids`, and goes on.
  static std::string family_mapper(const std::string& ending) {
    write_file("family.sh", R"(sleep 600 >/dev/null 2>&1 & child=$!
setsid sleep 600 >/dev/null 2>&1 &
echo $$ $child $! >"$HERE/pids.new" && mv "$HERE/pids.new" "$HERE/pids"
)" + ending);
    return R"(-file family.sh -mapper family.sh -cmdenv HERE="$PWD")";
  }

  static void expect_family_gone() {
    std::istringstream pids(read_file("pids"));
    int count = 0;
    for (pid_t pid = 0; pids >> pid; ++count) EXPECT_NE(kill(pid, 0), 0) << pid;
    EXPECT_EQ(count, 3);
    std::filesystem::remove("pids");
  }

  // Sends the signal once the mapper runs, and prints the job's exit status.
  static std::string status_after(const std::string& signal, const std::string& script) {
    return output_of("set -m; " + script + " & until [[ -e pids ]]; do sleep 0.01; done; kill -" +
                     signal + " $!; wait $!; echo $?");
  }
};

TEST_F(StreamingFailure, ShowsCommandInputStatusAndTraceback) {
  write_file("map.py", "import sys\nfor line in sys.stdin:\n    int(line)\n");
  const Outcome outcome = shell(job("-mapper 'python3 map.py'", "-files map.py"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("`python3 map.py` exited with status 1"),
                                 HasSubstr("in/a.txt"), HasSubstr("ValueError: invalid literal")));
  expect_no_trace();
}

TEST_F(StreamingFailure, OfACombinerOrAReducerLeavesNothing) {
  expect_failure(job("-mapper cat -combiner false"), 1, "the combiner `false` exited");
  expect_failure(job(R"(-mapper cat -reducer 'sh -c "cat; kill -9 $$"' -numReduceTasks 3)"), 1,
                 "was killed by signal 9");
  expect_failure(job("-mapper cat -reducer aggregate"), 1, "at the key 'a'");
  expect_no_trace();
}

TEST_F(StreamingFailure, KeepsTheEarlierResult) {
  output_of(job("-mapper cat"));
  expect_failure(job("-mapper cat"), 5, "already exists");
  expect_failure(job("-mapper false --overwrite"), 1, "exited with status 1");
  EXPECT_EQ(read_file("out/part-00000"), "a\t2\nb\t1\n");
  EXPECT_EQ(result_of("-mapper 'tr 1 7' --overwrite"), "a\t2\nb\t7\n");
}

TEST_F(StreamingFailure, NamesWhyAScriptCannotStart) {
  for (const auto& [start, cause] :
       {std::pair{"#!/bin/sh\r\n", "its #! line ends in CR"},
        {"#!/usr/bin/env python3\r\n", "its #! line ends in CR"},
        {"#!/bin/sh\rcat", "its #! line ends in CR"},
        {"#!/no/such/python\n", "its #! line names the interpreter /no/such/python,"},
        {"#!/usr/bin\n", "its #! line names the interpreter /usr/bin,"},
        {"#!/usr/bin/env no-python\n", "its #! line names the interpreter no-python,"},
        {"#! /usr/bin/env -S no-python -u\n", "its #! line names the interpreter no-python,"},
        {"#!/usr/bin/env sh -e\n", "its #! line gives env 'sh -e' as one word"},
        {"\xEF\xBB\xBF#!/usr/bin/env python3\n", "a byte-order mark hides its #! line"}}) {
    write_file("script", start);
    output_of("chmod +x script");
    for (const std::string reducer : {"./script", R"('sh -c "./script | cat"')"}) {
      expect_failure(job(R"(-mapper "touch $PWD/ran" -reducer )" + reducer, "-files script"), 1,
                     std::string("cannot run ./script: ") + cause);
    }
  }
  EXPECT_FALSE(std::filesystem::exists("ran"));
  expect_failure(job("-mapper no-such-program"), 1, "not among the shipped files");
  expect_failure(job("-mapper cat -file missing.txt"), 1, "cannot ship missing.txt");
  expect_no_trace();
}

TEST_F(StreamingFailure, BadInputIsNamed) {
  expect_failure(job("-mapper cat -input missing"), 5, "missing");
  output_of("seq 100000 | gzip >whole.gz && head -c 9999 whole.gz >in/cut.gz");
  expect_failure(job("-mapper cat"), 1, "in/cut.gz");
  expect_no_trace();
}

TEST_F(StreamingFailure, WhatCannotBeHonouredIsRefusedBeforeAnyWork) {
  const std::string mapper = R"(-mapper "touch $PWD/ran" )";
  for (const std::string option :
       {"-reducer com.example.Sum", "-partitioner com.example.Mine", "-io typedbytes",
        "-inputformat SequenceFileInputFormat", "-outputformat com.example.Many"}) {
    expect_failure(job(mapper + option), 1, option.substr(option.find(' ') + 1));
  }
  expect_failure(job(mapper + "-inputreader StreamXmlRecordReader"), 1, "-inputreader");
  expect_failure(job(mapper + "-frobnicate"), 1, "there is no option -frobnicate");
  expect_failure(job(mapper + "-numReduceTasks many"), 1, "many");
  expect_failure(job(mapper, "-libjars a.jar"), 1, "-libjars");
  expect_failure(job(mapper, "-D mapreduce.map.failures.maxpercent=5"), 1, "maxpercent");
  expect_failure(
      job(mapper, "-D mapred.output.compress=true -D mapred.output.compression.codec=Lzo"), 1,
      "codec Lzo");
  expect_failure(job(mapper + "-input hdfs:///logs"), 1, "--on hadoop");
  expect_failure(job(mapper + "--on hadoop"), 1, "--temp is for a job on this machine");
  EXPECT_FALSE(std::filesystem::exists("ran"));
  expect_no_trace();
}

TEST_F(StreamingFailure, AnOutputThatIsNoLocalFolderIsRefused) {
  const std::string start = "quern streaming -input in -mapper cat -output ";
  expect_failure(start + "-", 1, "cannot write to standard output");
  expect_failure(start + "- --on hadoop", 1, "cannot write to standard output");
  expect_failure(start + "hdfs:/out", 1, "add --on hadoop");
  expect_failure(start + "s3a:/bucket/out", 1, "add --on hadoop");
  expect_failure(start + "file://host/out", 1, "names a host");
  EXPECT_THAT(names_in("."), ::testing::ElementsAre("in", "temp"));
  EXPECT_EQ(output_of(start + "./- && cat ./-/part-*"), "a\t2\nb\t1\n");
  EXPECT_EQ(output_of(start + "file://localhost$PWD/out && cat out/part-*"), "a\t2\nb\t1\n");
}

TEST_F(StreamingFailure, ARetriedTaskCountsOnce) {
  write_file("flaky.sh", R"(cat
echo reporter:counter:tasks,done,1 >&2
case $mapreduce_task_attempt_id in *_0 | *_1) exit 3 ;; esac)");
  const std::string options = "-file flaky.sh -mapper flaky.sh -reducer flaky.sh";
  expect_failure(job(options, "-D mapreduce.map.maxattempts=2"), 1, "attempt 1 of 2");
  const std::string attempts = "-D mapred.map.max.attempts=3 -D mapreduce.reduce.maxattempts=3";
  EXPECT_EQ(result_of(options, attempts), "a\t2\nb\t1\n");
  EXPECT_EQ(result_of(options + " -numReduceTasks 0", attempts), "b\t1\na\t2\n");
  expect_said("quern streaming " + attempts + " -input in -output out " + options, "done=2\n");
}

TEST_F(StreamingFailure, ASilentScriptTimesOut) {
  expect_failure(job("-mapper 'sleep 600'", "-D mapreduce.task.timeout=200"), 1,
                 "neither read nor wrote for 200 ms");
  expect_no_trace();
}

TEST_F(StreamingFailure, LeavingMuchInputUnreadFailsAsOnHadoop) {
  EXPECT_EQ(result_of("-mapper 'head -n 1'"), "b\t1\n");
  output_of("seq 200000 >in/a.txt");
  expect_failure(job("-mapper cat -reducer 'head -n 1'"), 1, "without reading all of its input");
  EXPECT_EQ(result_of("-mapper 'head -n 1'", "-D stream.minRecWrittenToEnableSkip_=0"), "1\t\n");
}

TEST_F(StreamingFailure, NoChildOutlivesTheJob) {
  EXPECT_EQ(result_of(family_mapper("cat")), "a\t2\nb\t1\n");
  expect_family_gone();
  expect_failure(job(family_mapper("exit 7")), 1, "status 7");
  expect_family_gone();
  expect_no_trace();
}

TEST_F(StreamingFailure, AChildThatKeepsTheOutputOpenDoesNotHoldUpAFailure) {
  expect_failure(job(R"(-mapper 'sh -c "sleep 600 & exit 4"')"), 1, "status 4");
}

TEST_F(StreamingFailure, OneFailureStopsTheOtherTasks) {
  write_file("in/b.txt", "x\n");
  write_file("fail_late.sh", R"(case $map_input_file in
  *a.txt) . ./family.sh ;;
  *) until [ -e "$HERE/pids" ]; do sleep 0.01; done; exit 9 ;;
esac)");
  expect_failure(job("-j 2 -file fail_late.sh -mapper fail_late.sh " + family_mapper("wait")), 1,
                 "status 9");
  expect_family_gone();
  expect_no_trace();
}

TEST_F(StreamingFailure, AClosedStandardErrorEndsTheScriptsAndCleansUp) {
  shell("env --default-signal " + job(family_mapper("yes >&2")) + " 2>&1 | head -n 1");
  expect_family_gone();
  expect_no_trace();
}

TEST_F(StreamingFailure, TheNextJobCleansUpAfterAKill) {
  EXPECT_EQ(status_after("KILL", job(R"(-mapper "sh -c 'touch $PWD/pids; exec sleep 600'")")),
            "137\n");
  EXPECT_FALSE(std::filesystem::exists("out"));
  EXPECT_EQ(result_of("-mapper cat"), "a\t2\nb\t1\n");
  expect_no_trace();
}

TEST_F(StreamingFailure, NoChildOutlivesAKill) {
  // One child has left the script's session, and the other has cleared its environment. They hold
  // the pipe `alive` open, so it ends when they do, even if nobody reaps them.
  write_file("map.sh", R"(exec 3>"$HERE/alive"
setsid sh -c 'touch ready; exec sleep 20' &
env -i sh -c 'touch set; exec sleep 20' &
until [ -e ready ] && [ -e set ]; do sleep 0.01; done
echo >&3
wait)");
  const std::string start = job(R"(-file map.sh -mapper map.sh -cmdenv HERE="$PWD")");
  // The watchdog changes its form after a second.
  for (const char* ending : {"kill -KILL $!", "kill -KILL -$!", "sleep 1.2; kill -KILL $!"}) {
    EXPECT_EQ(output_of(std::format("set -m; mkfifo alive; {} & exec <alive; rm alive; read -r; "
                                    "{}; timeout --foreground 10 cat; echo $?",
                                    start, ending)),
              "0\n")
        << ending;
  }
}

TEST_F(StreamingFailure, ASignalEndsTheScriptsAndCleansUp) {
  EXPECT_EQ(status_after("TERM", job(family_mapper("wait"))), "143\n");
  expect_family_gone();
  EXPECT_EQ(status_after("HUP", job(family_mapper("wait"))), "129\n");
  expect_family_gone();
  expect_no_trace();
}

}  // namespace
}  // namespace quern::test
