#include <sstream>

#include "cli/command.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;
using Usage = Command;

TEST_F(Usage, MistakesExitWithTwo) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "name a job"},
      {"wrodcount -", "no job called 'wrodcount'; did you mean wordcount?"},
      {"WordCount -", "did you mean wordcount?"},
      {"frobnicate -", "no job called 'frobnicate'\n"},
      {"wordcount --tpo 5 -", "there is no option --tpo; did you mean --top?"},
      {"wordcount -top 5 -", "did you mean --top?"},
      {"wordcount --min_length=5", "no option --min_length; did you mean --min-length?"},
      {"wordcount - --format json", "did you mean jsonl?"},
      {"wordcount - --top", "--top needs a value"},
      {"cluster strat", "did you mean start?"},
      {"cluster start --worker 2", "did you mean --workers?"},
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

TEST_F(Usage, AMistypedStreamingOptionGetsASuggestion) {
  expect_failure("quern streaming -maper cat", 1, "did you mean -mapper?");
}

TEST_F(Usage, HelpListsJobsAndOptions) {
  EXPECT_THAT(output_of("quern --help"), HasSubstr("lineindex"));
  const std::string help = output_of("quern grep --help");
  for (const char* part : {"STRING INPUT...", "-E, --regex", "--memory SIZE"}) {
    EXPECT_THAT(help, HasSubstr(part));
  }
  EXPECT_EQ(output_of("quern help grep"), help);
  EXPECT_THAT(output_of("quern grep --help-all"), HasSubstr("Where data that does not fit"));
}

TEST_F(Usage, EachHelpFitsAScreenAndHasAnExample) {
  std::istringstream names(output_of("quern --help | awk '/^  [a-z]/ { print $1 }'"));
  size_t commands = 0;
  for (std::string name; names >> name; ++commands) {
    SCOPED_TRACE(name);
    const std::string help = "quern " + name + " --help";
    EXPECT_LT(std::stoi(output_of(help + " | wc -l")), 24);
    EXPECT_LE(std::stoi(output_of(help + " | wc -L")), 80);
    EXPECT_THAT(output_of(help), HasSubstr("Example: "));
  }
  EXPECT_EQ(commands, 20);
}

TEST_F(Usage, AJobsOwnOptionTakesThePlaceOfACommonOne) {
  write_file("text", "a\n");
  const auto job = [](Job& own) {
    const std::string label = own.option("--report", "", "");
    own.text(own.inputs()).map<Str, Unit>([=](Text, auto& emit) { emit(label); }).write("label");
  };
  EXPECT_EQ(run_job(job, {"--report", "mine", "text"}).out, "mine\n");
  EXPECT_THAT(names_in("."), ::testing::ElementsAre("text"));
}

TEST_F(Usage, CompletionOffersJobsOptionsAndChoices) {
  const auto offers = [](const std::string& words) {
    return output_of("source " QUERN_SOURCE_DIR "/packaging/completion.bash; COMP_WORDS=(quern " +
                     words +
                     R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _quern; echo "${COMPREPLY[*]}")");
  };
  EXPECT_EQ(offers("line"), "linecount lineindex\n");
  EXPECT_EQ(offers("bigrams --wi"), "--within-lines\n");
  EXPECT_EQ(offers("grep --re"), "--reducers --regex --report\n");
  EXPECT_EQ(offers("index --format s"), "sexp sqlite\n");
  EXPECT_EQ(offers("index --top 3 ''"), "\n");  // the shell then offers files
  EXPECT_EQ(offers("streaming -map"), "-mapper\n");
  EXPECT_EQ(offers("cluster sta"), "start status\n");
  EXPECT_EQ(offers("cluster start --w"), "--workers\n");
}

TEST_F(Usage, TheExampleIsAWordCountWithTheCommonOptions) {
  write_file("text", random_text(1, 100'000));
  EXPECT_TRUE(output_of("word_count text") == output_of("quern wordcount --sort key text"));
  EXPECT_EQ(output_of("echo b a B | word_count - --format sexp -j 2"), "((a 1) (b 2))\n");
}

}  // namespace
}  // namespace quern::test
