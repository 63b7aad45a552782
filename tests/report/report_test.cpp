#include "cli/command.h"
#include "report/page_text.h"
#include "shuffle/key_census.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class Reports : public Command {
 protected:
  static std::string page_of(const std::string& job) {
    output_of("quern " + job + " --report page.html");
    return read_file("page.html");
  }
};

TEST_F(Reports, LeaveTheResultAsItIsAndShowItsFirstTenRows) {
  write_file("text", random_text(1, 300'000));
  for (const std::string job :
       {"wordcount", "lineindex --format jsonl", "sort", "bigrams --top 0"}) {
    const std::string command = "quern " + job + " text --memory 1M --split-size 10K";
    EXPECT_TRUE(output_of(command + " --report page.html") == output_of(command)) << job;
    EXPECT_EQ(output_of("sed -n '/class=\"rows\"/,/<\\/table/p' page.html | grep -c '<tr><td>'"),
              "10\n");
  }
  const std::string first =
      output_of("quern bigrams text --top 1 | sed 's|\\t|</td><td>|' | tr -d '\\n'");
  EXPECT_THAT(read_file("page.html"), HasSubstr("</th></tr>\n<tr><td>" + first + "</td>"));
}

TEST_F(Reports, TellOfThePlanTheTasksAndTheKeys) {
  const std::string page =
      page_of("lineindex --words whitespace --memory 1M <(seq 100000; yes hot | head -n 100000)");
  EXPECT_THAT(page, HasSubstr("<title>1. group: 200,000 records</title>"));
  EXPECT_THAT(page, HasSubstr("<title>result: 100,001 rows</title>"));
  EXPECT_THAT(page, HasSubstr("<title>1. group: map"));
  EXPECT_THAT(page,
              ContainsRegex("1. group</td>(<td>[^<]*</td>){3}<td>[0-9.]+ [kM]B</td>"));  // spilled
  EXPECT_THAT(page, ContainsRegex("[2-9]\\.[0-9]× the mean|[0-9]{2}\\.[0-9]× the mean"));
  EXPECT_THAT(page, ContainsRegex("\"hot\">hot<.*<td>(49|50)\\.[0-9]%</td></tr>\n</table>"));
}

TEST_F(Reports, ChartTheHostsOfEachHop) {
  const std::string page =
      page_of("degrees --from mill.example.org " QUERN_SOURCE_DIR "/examples/crawl");
  EXPECT_THAT(page, HasSubstr("hosts reached in each round"));
  EXPECT_THAT(page, HasSubstr("\"3\">3</td><td><div style=\"width:50.0%\"></div></td><td>1</td>"));
  EXPECT_THAT(page, HasSubstr("<td>hosts reached</td><td>6</td>"));
  EXPECT_THAT(page, HasSubstr("class=\"looped\""));
}

TEST_F(Reports, AreWrittenForEveryJob) {
  output_of("cp -r " QUERN_SOURCE_DIR "/examples/data/* " QUERN_SOURCE_DIR "/examples/crawl .");
  for (const std::string job :
       {"linecount books", "charcount books", "grep flour books", "index books", "merge books",
        "ratings ratings.csv --format sqlite -o r.db", "clickrate impressions.jsonl clicks.jsonl",
        "outlinks crawl", "inlinks crawl", "htmltowords <crawl/mill.example.org.html"}) {
    EXPECT_THAT(page_of(job), HasSubstr("</th></tr>\n<tr><td>")) << job;
  }
  EXPECT_THAT(page_of("sort /dev/null"), HasSubstr("The result has no rows."));
}

TEST_F(Reports, AreWrittenForStreamingJobs) {
  write_file("text", "b\t1\na\t2\nb\t3\n");
  write_file("map.sh", "cat; echo reporter:counter:Mine,Seen,-1234 >&2");
  const std::string page = page_of(
      "streaming -D mapreduce.output.fileoutputformat.compress=true -files map.sh -input text "
      "-output out -mapper 'sh map.sh' -reducer cat");
  for (const char* part :
       {"<td>a</td><td>2</td>", "<title>map: sh map.sh</title>", "reduce: reduce 0",
        "<td>66.7%</td>", "<td>Mine: Seen</td><td>-1,234</td>"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
}

TEST_F(Reports, ReplaceOnlyReportsAndAreNotInput) {
  write_file("in/page.html", "<p>mine");
  expect_failure("quern wordcount in --report in/page.html", 1, "it is not a report");
  EXPECT_EQ(read_file("in/page.html"), "<p>mine");
  const std::string job = "quern wordcount in --report in/report.html";
  EXPECT_EQ(output_of(job + ";" + job), "mine\t1\np\t1\nmine\t1\np\t1\n");

  expect_failure("quern wordcount in -o out --report out/page.html", 2, "put the report beside it");
  expect_failure("quern wordcount in --check --report page.html", 2, "leave out --report");
  expect_failure("quern wordcount missing --report page.html", 1, "cannot read missing");
  EXPECT_THAT(names_in("."), ::testing::ElementsAre("in"));
}

TEST(PageText, StaysText) {
  EXPECT_EQ(escaped("<a b=\"c\">&'é\x01\xFF\xC3"),
            "&#60;a b=&#34;c&#34;&#62;&#38;&#39;é\\x01\\xFF\\xC3");
  EXPECT_EQ(shortened("ééé", 3), "ééé");
  EXPECT_EQ(shortened("éééé", 3), "éé…");
  EXPECT_LT(shortened(std::string(1000, '\x80'), 3).size(), 20);
}

TEST(PageText, HasNoSecrets) {
  EXPECT_EQ(
      command_text("job", {"-Dfs.s3a.secret.key=a b", "-cmdenv", "API_KEY=a", "--password", "a",
                           "s3a://me:a@bucket", "stream.num.map.output.key.fields=2", "it's"}),
      "job -Dfs.s3a.secret.key=... -cmdenv API_KEY=... --password ... s3a://me:...@bucket "
      "stream.num.map.output.key.fields=2 'it'\\''s'");
}

TEST(KeySamples, FindAKeyThatComesInACycle) {
  KeyCensus census;
  KeySampler sampler(census);
  std::vector<std::string> keys(500);
  for (size_t number = 0; number < 1'000'000;) {
    for (std::string& key : keys) key = ++number % 10 == 0 ? "hot" : std::to_string(number);
    sampler.add(std::span<const std::string>(keys), std::identity());
  }
  sampler.finish();
  const KeySample sample = census.total();
  EXPECT_EQ(sample.records, 1'000'000);
  EXPECT_EQ(sample.keys.at(0).key, "hot");
  EXPECT_NEAR(static_cast<double>(sample.keys[0].records), 100'000, 5'000);
  EXPECT_LT(sample.keys.at(1).records, 100);
}

}  // namespace
}  // namespace quern::test
