// --format sqlite

#include "cli/command.h"

namespace quern::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class DatabaseOutput : public Command {
 protected:
  DatabaseOutput() {
    write_file("in/a", "007 it's\n007\n");
    write_file("in/b,\"c", "007\n");
  }

  static std::string query(const std::string& job, const std::string& sql) {
    write_file("query", sql);
    return output_of("quern " + job +
                     " --format sqlite -o out.db --overwrite && sqlite3 out.db < query");
  }
};

TEST_F(DatabaseOutput, HoldsExactValuesUnderColumnNames) {
  EXPECT_EQ(
      query("wordcount --words whitespace in", "SELECT quote(word), quote(count) FROM wordcount"),
      "'007'|3\n'it''s'|1\n");
  EXPECT_EQ(query("index in", R"(SELECT documents FROM "index" WHERE word = '007')"),
            "[\"a\",\"b,\\\"c\"]\n");
  EXPECT_EQ(query("grep 007 in", "SELECT lines ->> 2 FROM grep"), "b,\"c:1\n");
  EXPECT_EQ(query("grep 007 in/a", "SELECT lines FROM grep"), "[1,2]\n");
  write_file("bytes", std::string("\n\0\1\t\n\xFF\n", 7));
  EXPECT_EQ(query("sort bytes", "SELECT typeof(line), hex(line) FROM sort"),
            "text|\ntext|000109\nblob|FF\n");
  write_file("stars", "movie,rating\n7,1\n7,1\n7,2\n");
  EXPECT_EQ(query("ratings stars", "SELECT mean = 4.0 / 3 FROM ratings WHERE movie = 7"), "1\n");
}

TEST_F(DatabaseOutput, IsIndexedAndWhole) {
  output_of("seq 300000 > numbers");
  EXPECT_EQ(
      query("lineindex --words whitespace numbers",
            "SELECT count(*), sum(word = lines ->> 0) FROM lineindex; PRAGMA integrity_check"),
      "300000|300000\nok\n");
  EXPECT_THAT(query("bigrams in", "EXPLAIN QUERY PLAN SELECT * FROM bigrams WHERE words = 'a'"),
              HasSubstr("USING INDEX"));
}

TEST_F(DatabaseOutput, ReplacesOnlyItsOwn) {
  const std::string job = "quern linecount in --format sqlite ";
  output_of(job + "-o ours.db && sqlite3 theirs.db 'CREATE TABLE t(x)'");
  expect_failure(job, 2, "needs -o");
  expect_failure(job + "-o ours.db", 1, "already exists");
  for (const char* other : {"theirs.db", "in/a", "in"})
    expect_failure(job + "--overwrite -o " + other, 1, "not a database that quern wrote");
  const std::string before = read_file("ours.db");
  expect_failure(R"(printf '\xFF' | quern wordcount - --format sqlite --overwrite -o ours.db)", 1,
                 "not valid text");
  EXPECT_EQ(read_file("ours.db"), before);
  EXPECT_THAT(names_in("."), ElementsAre("in", "ours.db", "theirs.db"));
  expect_failure("touch ours.db-wal; " + job + "--overwrite -o ours.db", 1,
                 "a program is using it");
}

TEST_F(DatabaseOutput, IsNotItsOwnInput) {
  const std::string job = "quern linecount in --format sqlite -o in/out.db --overwrite && ";
  EXPECT_EQ(output_of(job + job + "sqlite3 in/out.db 'SELECT count FROM linecount'"), "3\n");
}

}  // namespace
}  // namespace quern::test
