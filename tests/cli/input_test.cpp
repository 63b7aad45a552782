#include <format>

#include "cli/command.h"
#include "support/framings.h"
#include "support/oracle.h"
#include "support/warc.h"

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

TEST_F(Input, WhatOtherToolsLeaveBesideAResultIsNotData) {
  for (const std::string name :
       {"_spark_metadata/0", "_committed_71", "_committed_vacuum9", "_started_71", "_started_72",
        "_metadata", "_common_metadata", "_impala_insert_staging/a/b", "_tmp.000000_0", "-tmp.x/y",
        "__magic_job-1/x", "b._COPYING_", "day=1_$folder$"}) {
    write_file("in/" + name, "bookkeeping");
  }
  for (const std::string name :
       {"__init__.py", "_day=1/a", "_metadata.py", "_posts/a", "part-0-tid-71-a"}) {
    write_file("in/" + name, name);
  }
  const std::string data = "__init__.py\n_day=1/a\n_metadata.py\n_posts/a\npart-0-tid-71-a\n";
  EXPECT_EQ(output_of("quern merge in"), data);
  EXPECT_EQ(output_of("quern merge 'in/*'"), data);
  EXPECT_EQ(output_of("quern merge 'in/*/*' 'in/_spark_metadata/*'"),
            "_day=1/a\n_posts/a\nbookkeeping\n");
  expect_failure("touch in/part-0-tid-72-a; quern merge in", 1,
                 "in/*-tid-72-* come from a write that Databricks has not committed");
}

TEST_F(Input, ATableWithStaleFilesIsRefusedByName) {
  write_file("lake/notes.txt", "notes");
  write_file("lake/metadata/photo.metadata.json", "{}");
  for (const auto& [sign, kind] :
       {std::pair{"_delta_log/0.json", "a Delta"},
        {".hoodie/hoodie.properties", "a Hudi"},
        {"metadata/v1.metadata.json", "an Iceberg"},
        {"metadata/00001-9c12.metadata.json", "an Iceberg"},
        {"delta_0000001_0000001_0000/000000_0", "a transactional Hive"}}) {
    write_file("lake/t/data/part-0", "old");
    write_file(std::string("lake/t/") + sign, "{}");
    for (const std::string input : {"lake", "lake/t", "'lake/*'"}) {
      expect_failure("quern wordcount " + input, 1, std::string("lake/t/ is ") + kind + " table");
    }
    EXPECT_EQ(output_of("quern merge lake --include '*.txt' && rm -r lake/t"), "notes\n");
  }
  EXPECT_EQ(output_of("quern merge lake"), "{}\nnotes\n");
}

TEST_F(Input, AQuotedGlobIsExpanded) {
  for (const std::string name : {"b.txt", "a.txt", "c.log", "d/e.txt", ".f.txt"})
    write_file(name, "x");
  EXPECT_EQ(output_of("quern index '*.txt'"), "x\ta.txt,b.txt\n");
  EXPECT_EQ(output_of("quern index '{d,c}*'"), "x\tc.log,d/e.txt\n");
  EXPECT_EQ(output_of("for i in 1 2; do quern linecount '*' -o out --overwrite; done; cat out/*"),
            "line\t4\n");
  EXPECT_EQ(output_of("echo y >'*.txt'; quern merge '*.txt'"), "y\n");
  expect_failure("quern index '*.csv'", 1,
                 "cannot read *.csv: no file has that name or matches it");
  expect_failure("quern index '**/*.txt'", 2, "** is not supported");
}

TEST_F(Input, CompressionIsKnownByTheFirstBytesInEverySource) {
  write_file("text", random_text(1, 300'000));
  write_file("rows", "movie,user,rating\n1,9,4\n1,8,2\n");
  write_file("page", "<p>some words</p>");
  write_file("crawl.warc", warc_response("http://a.org/", "<p>some words</p>"));
  for (const std::string pack : {"gzip", "bzip2", "xz", "zstd", "lz4"}) {
    for (const auto& [job, file] : {std::pair{"lineindex --split-size 2K", "text"},
                                    {"sort", "text"},
                                    {"linecount", "text"},
                                    {"ratings", "rows"},
                                    {"wordcount --html", "page"},
                                    {"outlinks", "crawl.warc"}}) {
      const std::string expected = output_of(std::format("quern {} {}", job, file));
      output_of(std::format("{} <{} >x", pack, file));
      for (const char* input : {"x", "- <x", "<(cat x)"}) {
        EXPECT_TRUE(output_of(std::format("quern {} {}", job, input)) == expected)
            << pack << ' ' << job << ' ' << input;
      }
    }
  }
  EXPECT_EQ(output_of("gzip <crawl.warc >x.warc.gz.open; quern wordcount x.warc.gz.open"),
            "some\t1\nwords\t1\n");
  output_of("gzip <page >side");
  const auto read_side_file = [](Job& job) {
    job.lines({"page"})
        .map<Str, Unit>([side = job.side_file("side")](uint64_t, Text, auto& emit) { emit(side); })
        .write("text");
  };
  EXPECT_EQ(run_job(read_side_file, {}).out, "<p>some words</p>\n");
}

TEST_F(Input, WhatIsNotSoundlyCompressedIsRefused) {
  expect_failure("echo a | gzip | head -c -2 | quern linecount -", 1,
                 "standard input: the gzip data is cut short");
  expect_failure("echo '404 Not Found' >x.gz; quern linecount x.gz", 1, "not gzip data at all");
  expect_failure("echo a | zstd | gzip | quern linecount -", 1, "compressed twice, and holds zstd");
}

TEST_F(Input, StreamingGoesByTheSuffixAsHadoopDoes) {
  write_file("in/a.lz4", hadoop_block(RawCodec::lz4, "one\n"));
  write_file("in/b.snappy", hadoop_block(RawCodec::snappy, "two\n"));
  output_of("echo three | gzip >in/c");
  EXPECT_EQ(output_of("quern streaming -input in -output out -mapper cat -numReduceTasks 0 && "
                      "cat out/* | grep -a -o -e one -e two -e $'^\\x1F' | sort"),
            "\x1F\none\ntwo\n");
}

TEST_F(Input, BinaryFormatsAreRefusedByName) {
  using namespace std::string_literals;
  for (const auto& [head, name] : {std::pair{"PAR1\x15\4\x15\0"s, "a Parquet file"},
                                   {"ORC\x11\0\0"s, "an ORC file"},
                                   {"Obj\1\4\x16"s + "avro.schema", "an Avro file"},
                                   {"SEQ\6"s, "a Hadoop SequenceFile"},
                                   {"\x82SNAPPY\0"s, "in snappy-java's own format"}}) {
    write_file("x.snappy", head + std::string(5000, 'x'));
    for (const std::string job : {"wordcount", "linecount", "sort", "ratings", "outlinks"}) {
      expect_failure("quern " + job + " x.snappy", 1, "x.snappy is "s + name);
      expect_failure("cp x.snappy x; quern " + job + " x --split-size 1K", 1, "x is "s + name);
    }
  }
}

TEST_F(Input, ANulByteIsNotText) {
  for (const std::string encoding : {"UTF-16LE", "UTF-16BE"}) {
    output_of("echo two words | iconv -t " + encoding + " >wide");
    for (const std::string job : {"wordcount", "bigrams", "charcount", "index", "lineindex"}) {
      expect_failure("quern " + job + " wide", 1,
                     "wide:1: has a NUL byte, so the file is likely binary, or UTF-16 without");
    }
    EXPECT_EQ(output_of("quern wordcount wide --encoding " + encoding), "two\t1\nwords\t1\n");
  }
  for (const std::string word : {"plain", "schön"}) {
    output_of(
        "{ yes " + word +
        " || true; } | head -n 30000 >half; { cat half; printf 'a\\0b\\n'; cat half; } >text");
    expect_failure("quern wordcount text", 1, "text:30001: has a NUL byte");
    EXPECT_EQ(output_of("quern wordcount text --bad-records skip"), word + "\t60000\n");
  }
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
