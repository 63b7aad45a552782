#include "cli/command.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

using Input = Command;

TEST_F(Input, AFolderIsReadInByteOrderWithoutItsBookkeeping) {
  for (const std::string name : {"b", "a/z", "a.txt", "Z", "__init__.py", ".hidden", ".git/x",
                                 "_SUCCESS", "_logs/x", "a/_temporary/x"}) {
    write_file("in/" + name, name);
  }
  EXPECT_EQ(output_of("quern merge in"), "Z\n__init__.py\na.txt\na/z\nb\n");
  EXPECT_EQ(output_of("quern merge in/.hidden in/b in --include '*.txt' --include '*.py'"),
            ".hidden\nb\n__init__.py\na.txt\n");
}

TEST_F(Input, LinksAreFollowedButNotInCircles) {
  write_file("in/a", "a");
  write_file("elsewhere/b", "b");
  EXPECT_EQ(output_of("ln -s . in/loop && ln -s ../elsewhere in/more && quern merge in"), "a\nb\n");
  expect_failure("ln -s nowhere in/broken && quern merge in", 1, "cannot read in/broken");
}

TEST_F(Input, DocumentsAreNamedBelowALoneFolderAndElseAsTyped) {
  write_file("in/sub/a,b", "x");
  write_file("[c]", "x");
  EXPECT_EQ(output_of("quern index in/"), "x\tsub/a\\,b\n");
  EXPECT_EQ(output_of("quern grep x ./in '[c]' --format jsonl"),
            R"({"match":"x","lines":["./in/sub/a,b:1","[c]:1"]})"
            "\n");
}

TEST_F(Input, PipesGiveWhatFilesDo) {
  write_file("text", random_text(1, 300'000));
  const std::string expected = output_of("quern lineindex text");
  EXPECT_TRUE(output_of("cat text | quern lineindex - -j 4 --split-size 2K") == expected);
  EXPECT_TRUE(output_of("quern lineindex <(cat text)") == expected);
  expect_failure("quern merge - - <text", 2, "standard input can be read only once");
}

TEST_F(Input, EveryLineEndCountsWhereverASplitFalls) {
  write_file("text", "x\nx\r\nx\r\r\n\nx\rx");
  for (const std::string size : {"1", "2", "3", "1M"}) {
    EXPECT_EQ(output_of("quern grep x text --split-size " + size), "x\t1,2,3,6,7\n");
    EXPECT_EQ(output_of("quern grep x - <text --split-size " + size), "x\t1,2,3,6,7\n");
  }
}

TEST_F(Input, EmptyInputIsFine) {
  EXPECT_EQ(output_of("touch empty && quern linecount empty"), "line\t0\n");
  EXPECT_EQ(output_of("mkdir none && quern wordcount none"), "");
  EXPECT_EQ(output_of("quern grep x - --format sexp"), "()\n");
}

TEST_F(Input, OtherEncodingsGiveTheSameWords) {
  write_file("latin", "Sch\xF6n \x9Cuvre\n");
  EXPECT_EQ(output_of("quern wordcount --encoding cp1252 latin"), "schön\t1\nœuvre\t1\n");
  EXPECT_EQ(output_of("iconv -f cp1252 -t UTF-16 latin | quern grep œ -"), "œ\t1\n");
  EXPECT_EQ(output_of(R"(printf '\xEF\xBB\xBFa b' >bom; quern index bom --split-size 2)"),
            "a\tbom\nb\tbom\n");
  expect_failure("quern wordcount --encoding klingon latin", 2, "unknown encoding 'klingon'");
}

TEST_F(Input, SortAndMergeLeaveBytesAlone) {
  write_file("raw", std::string("\xEF\xBB\xBFz\r\na\tb\\\rc\n\n\xFF") + '\0' + 'y');
  EXPECT_EQ(output_of("quern sort raw"), output_of("LC_ALL=C sort raw"));
  EXPECT_EQ(output_of("quern merge raw"), read_file("raw") + '\n');
  expect_failure("quern sort raw --format jsonl", 1, "not UTF-8");
}

TEST_F(Input, TheFirstBadLineIsNamedInEveryShape) {
  const std::string good = random_text(1, 100'000) + "x\n";
  write_file("text", good + "caf\xE9\n" + good + "\xFF\n");
  const std::string message = ":" + std::to_string(naive_lines(good).size() + 1) +
                              ": not valid text; if the file is not UTF-8, name its encoding";
  for (const std::string shape : {"", "-j 8 --split-size 500"}) {
    expect_failure("quern wordcount text " + shape, 1, "text" + message);
    expect_failure("quern lineindex - <text " + shape, 1, "standard input" + message);
  }
}

TEST_F(Input, SkippedLinesAreListedAndKeepTheirNumbers) {
  write_file("text", "one\nbad \xFF\r\n\xC3\rtwo\n");
  for (const std::string size : {"1", "1M"}) {
    const std::string options = " text --bad-records skip --split-size " + size;
    const Outcome outcome = shell("quern lineindex" + options);
    EXPECT_EQ(outcome.out, "one\t1\ntwo\t4\n");
    for (const char* line : {"text:2: skipped", "text:3: skipped", "bad records skipped: 2"}) {
      EXPECT_THAT(outcome.err, ::testing::HasSubstr(line));
    }
    EXPECT_EQ(output_of("quern bigrams" + options), "one two\t1\n");
  }
  EXPECT_EQ(output_of("quern linecount text && quern grep bad text"), "line\t4\nbad\t2\n");
}

TEST_F(Input, ArchivesAreRefused) {
  write_file("text", std::string(300'000, 'x'));
  for (const std::string name : {"a.tar", "a.tar.gz", "a.tgz"}) {
    expect_failure("name=" + name + "; tar caf $name text && quern linecount $name", 1,
                   name + " is a tar archive; unpack it");
  }
  write_file("a.zip", "PK\3\4 and so on");
  expect_failure("quern sort a.zip", 1, "a.zip is a zip archive; unpack it");
}

TEST_F(Input, AMissingFileIsNamed) {
  expect_failure("quern wordcount missing", 1, "cannot read missing: No such file or directory");
}

TEST_F(Input, AFileThatVanishesIsAnError) {
  expect_failure(
      "mkfifo pipe; touch gone; quern sort -j 1 pipe gone & exec 3>pipe; rm gone; exec 3>&-; wait "
      "$!",
      1, "cannot open gone");
}

TEST_F(Input, FewDescriptorsMeanFewerThreads) {
  output_of("mkdir in; seq 6400 | split -l 100 - in/");
  EXPECT_THAT(output_of("ulimit -n 64; quern linecount in -j 64 --memory 4G 2>&1"),
              ::testing::HasSubstr("on 20 threads"));
  EXPECT_EQ(output_of("ulimit -n 64; quern streaming -j 64 --memory 4G -input in -output out "
                      "-mapper 'sh -c \"sleep 0.05; cat\"' && cat out/* | wc -l"),
            "6400\n");
}

TEST_F(Input, AWindowThatDoesNotFitNamesTheMemoryThatItNeeds) {
  output_of("echo a | xz -9 >a.xz; echo a | zstd -q --long=27 >a.zst");
  for (const auto& [file, megabytes] : {std::pair{"a.xz", 177}, std::pair{"a.zst", 383}}) {
    const std::string job =
        std::string("quern linecount ") + file + ' ' + file + " --split-size 1 --memory ";
    expect_failure(job + "64M", 1, "give --memory " + std::to_string(megabytes) + "M");
    EXPECT_EQ(output_of(job + std::to_string(megabytes) + 'M'), "line\t2\n");
  }
}

TEST_F(Input, AFileThatShrinksIsAnError) {
  for (const std::string size : {"1K", "1M"}) {
    write_file("a", "first");
    write_file("b", random_text(1, 100'000));
    const auto job_function = [](Job& job) {
      job.text(job.inputs())
          .map<Str, Unit>([](Text text, auto& emit) {
            if (text.document_name() == "a") std::filesystem::resize_file("b", 10'000);
            emit(text);
          })
          .write("text");
    };
    const Outcome outcome = run_job(job_function, {"a", "b", "-j", "1", "--split-size", size});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("b: the file shrank"));
  }
}

}  // namespace
}  // namespace quern::test
