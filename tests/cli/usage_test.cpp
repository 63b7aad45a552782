#include "cli/command.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;
using Usage = Command;

TEST_F(Usage, MistakesExitWithTwo) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "name a job"},
      {"wordcunt -", "no job called 'wordcunt'"},
      {"wordcount", "INPUT is required"},
      {"wordcount - --colour", "--colour"},
      {"wordcount - -j 0", "--threads takes a whole number from 1 to 1024, not '0'"},
      {"wordcount - --top -1", "--top takes a whole number of 0 or more"},
      {"wordcount - --memory 512", "--memory takes a size such as 256M or 4G, and at least 1M"},
      {"wordcount - --memory 4X", "not '4X'"},
      {"wordcount - --format xml", "--format takes tsv or jsonl or sexp"},
      {"wordcount - --temp nowhere", "--temp takes a folder that exists"},
      {"wordcount - -o ''", "--output takes a path"},
      {"bigrams - -n 0", "-n takes a whole number"},
      {"grep '' -", "the search string is empty"},
      {"grep $'a\\nb' -", "holds a line end"},
      {"grep -E '(' -", "'(' is not an RE2 pattern"},
  };
  for (const auto& [arguments, message] : mistakes)
    expect_failure("quern " + arguments, 2, message);
}

TEST_F(Usage, SizesMayBeSpelledInTheUsualWays) {
  for (const std::string size : {"64M", "64m", "64MB", "64MiB", "1.5G", "67108864"}) {
    EXPECT_EQ(output_of("quern linecount - --memory " + size), "line\t0\n");
  }
}

TEST_F(Usage, AStringMayStartWithADash) {
  EXPECT_EQ(output_of("echo a -j | quern grep -- -j -"), "-j\t1\n");
}

TEST_F(Usage, HelpListsJobsAndOptions) {
  EXPECT_THAT(output_of("quern --help"), HasSubstr("lineindex"));
  const std::string help = output_of("quern grep --help");
  for (const char* part : {"STRING INPUT...", "-E,--regex", "--memory SIZE"}) {
    EXPECT_THAT(help, HasSubstr(part));
  }
}

TEST_F(Usage, TheExampleIsAWordCountWithTheCommonOptions) {
  write_file("text", random_text(1, 100'000));
  EXPECT_TRUE(output_of("word_count text") == output_of("quern wordcount --sort key text"));
  EXPECT_EQ(output_of("echo b a B | word_count - --format sexp -j 2"), "((a 1) (b 2))\n");
}

}  // namespace
}  // namespace quern::test
