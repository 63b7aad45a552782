#include "cli/command.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

using ::testing::ElementsAre;

class Output : public Command {
 protected:
  Output() { write_file("text", random_text(1, 1'000'000)); }
};

TEST_F(Output, PartsJoinToStandardOutput) {
  for (const std::string format : {"tsv", "jsonl", "sexp"}) {
    const std::string job = "quern lineindex text --format " + format;
    output_of(job + " -o deep/out/ --overwrite --reducers 3");
    EXPECT_THAT(names_in("deep/out"),
                ElementsAre("_SUCCESS", "part-00000", "part-00001", "part-00002"));
    EXPECT_NE(read_file("deep/out/part-00001"), "");
    EXPECT_TRUE(output_of("cat deep/out/part-*") == output_of(job)) << format;
  }
  EXPECT_THAT(names_in("deep"), ElementsAre("out"));
}

TEST_F(Output, AnEmptyResultHasItsFiles) {
  EXPECT_EQ(output_of("umask 027; quern grep zzzzzz text -o out && stat -c '%a %s' out/*"),
            "640 0\n640 0\n");
  EXPECT_EQ(output_of("stat -c %a out"), "750\n");
}

TEST_F(Output, WhatExistsIsRefused) {
  output_of("quern linecount text -o out");
  expect_failure("quern wordcount text -o out", 1, "already exists");
  write_file("out/notes.txt", "mine");
  expect_failure("quern wordcount text -o out --overwrite", 1, "it holds notes.txt");
  expect_failure("quern wordcount text -o text --overwrite", 1, "not a result folder");
  EXPECT_THAT(names_in("out"), ElementsAre("_SUCCESS", "notes.txt", "part-00000"));
}

TEST_F(Output, AFailedRunKeepsTheEarlierResult) {
  const std::string earlier = output_of("quern linecount text -o out && cat out/*");
  expect_failure(R"(printf '\xFF' | quern wordcount text - -o out --overwrite)", 1, "not valid");
  expect_failure("trap '' XFSZ; ulimit -f 8; quern sort text -o out --overwrite", 1,
                 "File too large");
  EXPECT_EQ(output_of("cat out/*"), earlier);
  EXPECT_THAT(names_in("."), ElementsAre("out", "text"));
}

TEST_F(Output, ATerminatedRunLeavesNothing) {
  const Outcome outcome =
      shell("mkfifo pipe; quern sort pipe -o out & exec 3>pipe; kill $!; wait $!");
  EXPECT_EQ(outcome.status, 143);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("nothing was written to out"));
  EXPECT_THAT(names_in("."), ElementsAre("pipe", "text"));
}

TEST_F(Output, ADraftIsPrivateAndOutlivesAnotherRun) {
  EXPECT_EQ(
      output_of("mkfifo pipe; quern sort pipe -o slow & exec 3>pipe; quern sort text -o quick 3>&-;"
                "stat -c %a .quern-*; echo line >&3; exec 3>&-; wait $! && cat slow/*"),
      "700\nline\n");
}

TEST_F(Output, OfTwoRunsWithOneOutputTheSlowerIsRefusedOrReplacesIt) {
  const auto race = [](const std::string& options) {
    return shell("rm -rf out pipe; mkfifo pipe; quern sort pipe -qo out " + options +
                 " & exec 3>pipe;"
                 "echo quick | quern sort - -qo out; echo slow >&3; exec 3>&-; wait $!; cat out/*");
  };
  const Outcome refused = race("");
  EXPECT_EQ(refused.out, "quick\n");
  EXPECT_THAT(refused.err, ::testing::HasSubstr("already exists"));
  EXPECT_EQ(race("--overwrite").out, "slow\n");
  EXPECT_THAT(names_in("."), ElementsAre("out", "pipe", "text"));
}

TEST_F(Output, ManyRunsMayOverwriteOneOutputAtOnce) {
  for (const std::string mount : {"", "1"}) {
    EXPECT_EQ(
        output_of(
            "echo a >small; for runner in {1..6}; do for round in {1..30}; do LIKE_NFS=" + mount +
            " faulty_quern sort small -qo out --overwrite 2>&1; done & done; wait; cat out/*"),
        "a\n");
    EXPECT_THAT(names_in("."), ElementsAre("out", "small", "text"));
  }
}

TEST_F(Output, ADashIsStandardOutput) {
  EXPECT_EQ(output_of("echo a | quern sort - -o -"), "a\n");
  expect_failure("quern sort text -o - --format sqlite", 2, "needs -o with the name of a file");
  expect_failure("quern sort text --report -", 2, "takes the name of a file");
  EXPECT_THAT(names_in("."), ElementsAre("text"));
}

TEST_F(Output, APathWithASchemeIsNotLocal) {
  for (const std::string path : {"hdfs:/out", "hdfs://host/out", "S3A:/out"}) {
    for (const std::string job :
         {"sort text -o ", "sort ", "streaming -input text -mapper cat -output "}) {
      const Outcome outcome = shell(("quern " + job).append(path));
      EXPECT_NE(outcome.status, 0);
      EXPECT_THAT(outcome.err, ::testing::HasSubstr(path + " is not on this machine"));
    }
  }
  output_of("quern linecount text -o 12:/out && quern linecount text -o ./a:/out");
  EXPECT_THAT(names_in("."), ElementsAre("12:", "a:", "text"));
}

TEST_F(Output, AMountNeedNotSyncFoldersOrShareMappings) {
  EXPECT_TRUE(output_of("LIKE_FUSE=1 faulty_quern sort text -o out && cat out/*") ==
              output_of("quern sort text"));
}

TEST_F(Output, ALoopOfLinksIsAnError) {
  expect_failure("ln -s a b; ln -s b a; quern sort text -o a/out", 1, "levels of symbolic links");
}

TEST_F(Output, AClosedStandardStreamIsNotReused) {
  EXPECT_EQ(
      output_of(
          R"(printf 'a\n\xFF\n' | quern wordcount - --bad-records skip -o out 2>&- && cat out/*)"),
      "a\t1\n");
  expect_failure("quern linecount text >&-", 1, "cannot write standard output");
  expect_failure("quern linecount - <&-", 1, "cannot read standard input");
}

TEST_F(Output, AnEarlierResultInsideTheInputIsNotRead) {
  const std::string job = "quern linecount . -o out --overwrite && cat out/*";
  const std::string first = output_of(job);
  EXPECT_EQ(output_of(job), first);
}

TEST_F(Output, AClosedPipeIsQuiet) {
  for (const std::string before : {"", "trap '' PIPE; "}) {
    const Outcome outcome = shell(before + "quern sort text | head -c 1");
    EXPECT_EQ(outcome.status, 141);
    EXPECT_EQ(outcome.err, "");
  }
}

TEST_F(Output, AFullDiskIsAnError) {
  expect_failure("quern sort text >/dev/full", 1, "cannot write standard output: No space left");
  expect_failure("quern --version >/dev/full", 1, "cannot write standard output: No space left");
}

TEST_F(Output, TheSummaryGoesToStandardError) {
  EXPECT_THAT(shell("quern bigrams text -j 3").err,
              ::testing::MatchesRegex(
                  "quern bigrams: 1 file, 1.0 MB -> 10 rows in [0-9.]+ s on 3 threads\n"));
  EXPECT_EQ(shell("quern bigrams text -q").err, "");
}

TEST_F(Output, SpillsGoToTheTemporaryFolderAndVanish) {
  EXPECT_THAT(shell("mkdir temp && quern sort text --memory 1M --temp temp").err,
              ::testing::HasSubstr("spilled to disk: "));
  EXPECT_THAT(names_in("temp"), ElementsAre());
  expect_failure("TMPDIR=missing quern sort text --memory 1M", 1, "temporary file in missing");
}

}  // namespace
}  // namespace quern::test
