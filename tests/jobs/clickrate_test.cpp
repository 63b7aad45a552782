
#include "cli/command.h"

#include <format>
#include "jobs.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;

class ClickRate : public Command {
 protected:
  ClickRate() {
    write_file("shown/dt=1/a", R"({"impressionId": "1", "referrer": "a.example", "adId": "x"}
{"impressionId": "2", "referrer": "a.example", "adId": "x"}
{"impressionId": "2", "referrer": "a.example", "adId": "x"}
)");
    write_file("shown/dt=2/a", R"({"impressionId": 3, "referrer": "a", "adId": 7}
{"impressionId": "4", "adId": "x"}
)");
    write_file("clicked", R"({"impressionId": "2", "adId": "x"}
{"impressionId": "2", "adId": "x"}
{"impressionId": "3", "adId": 7}
{"impressionId": "9", "adId": "x"}
)");
  }
};

TEST_F(ClickRate, CountsEachImpressionOnce) {
  const Outcome outcome = shell("quern clickrate shown clicked");
  EXPECT_EQ(outcome.out, "[, x]\t0.0\n[a, 7]\t1.0\n[a.example, x]\t0.5\n");
  EXPECT_THAT(outcome.err, HasSubstr("clicks without an impression: 1"));
  EXPECT_THAT(outcome.err, HasSubstr("impressions without a page: 1"));
}

TEST_F(ClickRate, OptionsAndFormatsShapeTheRows) {
  EXPECT_EQ(output_of("quern clickrate shown clicked --percent --counts | tail -n 1"),
            "[a.example, x]\t50.0\t1\t2\n");
  EXPECT_EQ(output_of("quern clickrate shown clicked --format jsonl --top 1"),
            R"({"page":"","ad":"x","rate":0.0,"clicks":0,"impressions":1})"
            "\n");
  EXPECT_EQ(output_of("quern clickrate shown /dev/null --page-field adId --format sexp"),
            "(((7 7) 0.0) ((x x) 0.0))\n");
}

TEST_F(ClickRate, MistakesSayWhatToDo) {
  expect_failure("quern clickrate clicked shown", 1, "wrong order");
  expect_failure(R"(echo '{"impressionId": 1}' | quern clickrate - shown)", 1, "wrong order");
  expect_failure("quern clickrate shown clicked --ad-field ad", 1,
                 "shown/dt=1/a:1: the field \"ad\" is missing");
  expect_failure(R"(echo '{"id": 1}' | quern clickrate shown -)", 1,
                 "standard input:1: the field \"impressionId\"");
  expect_failure(R"(echo '{"id": 1}' | quern clickrate shown - --bad-records skip)", 1,
                 R"(has the field "impressionId"; the rows have "id")");
}

TEST_F(ClickRate, DifferentPlacementsLookDifferent) {
  write_file("i", R"({"impressionId": 1, "referrer": "a, b", "adId": "c"}
{"impressionId": 2, "referrer": "a", "adId": "b, c"}
{"impressionId": 3, "referrer": "\"a", "adId": "b"}
)");
  EXPECT_EQ(output_of("quern clickrate i /dev/null | cut -f 1"), R"(["""a", b]
[a, "b, c"]
["a, b", c]
)");
}

// SQLite's own JSON parser and join are the oracle.
TEST_F(ClickRate, AgreesWithSqlOnGeneratedLogs) {
  write_file("oracle.sql", R"(
    CREATE TABLE shown(line); CREATE TABLE clicked(line);
.mode ascii
.separator "\t" "\n"
.import '|cat logs/impressions/*/*' shown
.import '|cat logs/clicks/*/*' clicked
    SELECT sum(id IN (SELECT line ->> 'impressionId' FROM clicked)), count(*)
    FROM (SELECT DISTINCT line ->> 'impressionId' AS id, coalesce(line ->> 'referrer', '') AS page, line ->> 'adId' AS ad FROM shown)
    GROUP BY page, ad ORDER BY page, ad;)");
  const std::string expected = output_of("make_ad_logs logs 8000 9 1 && sqlite3 < oracle.sql");
  EXPECT_GT(expected.size(), 20'000);
  EXPECT_EQ(output_of("quern clickrate --counts logs/impressions logs/clicks | cut -f 3,4"),
            expected);
  expect_in_every_shape(jobs::clickrate, {"logs/impressions", "logs/clicks"},
                        output_of("quern clickrate logs/impressions logs/clicks"));
}

TEST_F(ClickRate, BestAdPrefersEvidence) {
  std::string shown;
  std::string clicked;
  auto add = [&, id = 0](Str ad, int clicks, int impressions) mutable {
    for (int i = 0; i < impressions; ++i, ++id) {
      shown += std::format(R"({{"impressionId": {}, "referrer": "it's", "adId": "{}"}})"
                           "\n",
                           id, ad);
      if (i < clicks) clicked += std::format("{{\"impressionId\": {}}}\n", id);
    }
  };
  add("lucky", 1, 1);
  add("proven", 400, 1000);
  add("dud", 0, 5);
  add("dull", 0, 3);
  write_file("i", shown);
  write_file("c", clicked);
  output_of(
      "quern clickrate i c --format sqlite -o rates.db && quern sort c --format sqlite -o "
      "other.db");
  EXPECT_EQ(output_of("quern best-ad rates.db \"it's\""), "proven\t0.4\t400\t1000\n");
  EXPECT_EQ(output_of("quern best-ad rates.db \"it's\" --top 0 | cut -f 1 | xargs"),
            "proven lucky dud dull\n");
  EXPECT_EQ(output_of("quern best-ad rates.db \"' OR 1 --\""), "");
  expect_failure("quern best-ad missing.db a", 1, "missing.db: No such file");
  expect_failure("quern best-ad other.db a", 1, "not a table of click rates");
  expect_failure("quern best-ad c a", 1, "not a table of click rates");
  expect_failure("quern best-ad rates.db", 2, "PAGE");
}

}  // namespace
}  // namespace quern::test
