// JSON Lines, in a user's job.

#include <format>

#include <random>
#include "api/row_reading.h"

namespace quern::test {
namespace {

void json(Job& job) { write_two_fields(job.json_lines(job.inputs(), {"a", "user.b"})); }

void json_with_optional(Job& job) {
  write_two_fields(job.json_lines(job.inputs(), {"a", "b"}, {"b"}));
}

using JsonLines = RowReading;

TEST_F(JsonLines, JsonFieldsAreText) {
  expect_rows(
      json,
      R"({"a": "x", "user": {"a": 1, "b": 123456789012345678901234567890}, "z": [1, {"a": 2}, null, -0.5e+3]})"
      "\n"
      "\n  \n"
      "650\t"
      R"({"\u0061" : "caf\u00e9\/", "user": null} )"
      "\r\n"
      "1300\t\n"
      R"({"a": null, "user.b": true})"
      "\n{}",
      "x\t123456789012345678901234567890\ncafé/\t\n\ttrue\n\t\n");
}

TEST_F(JsonLines, JsonDamageIsFoundAnywhereInTheLine) {
  for (const Str damage :
       {R"("z": "cut)",       R"("z": 1)",     R"("z": tru})", R"("z": 01})",
        R"("z": 1.})",        R"("z": [1,]})", R"("z": [1}})", R"("z": {"y"}})",
        R"("z": "\q"})",      R"("z": 1,})",   R"("z" 1})",    R"("z": 1} x)",
        R"("z": 1}{"a": 2})", R"("z": 1}})",   R"("z": 1 2})", R"("z": "a" "b"})",
        R"("z": {"y": 1})",   R"("z": })",     R"("z": Nan})", "\"z\": \"\t\"}"}) {
    expect_error(json, std::format("{{}}\n{{\"a\": 1, {}\n{{}}\n", damage),
                 "in:2: the JSON is cut off or malformed");
  }
}

// A line that is alone in its split goes to the parser. In a long text, its shape may be known.
TEST_F(JsonLines, KnownShapesAreReadAsTheParserReadsThem) {
  std::mt19937 random(7);
  const auto one_of = [&](std::initializer_list<Str> parts) {
    return parts.begin()[random() % parts.size()];
  };
  const auto scalar = [&] {
    return one_of({"0", "-0.5", "12", "1234567890123456789", "1.5e3", "null", "true", "NaN",
                   R"("")", R"("é, ]")", R"("a\"b\\")", R"("\u00e9\ud83d")",
                   R"("a text that is longer than thirty-two bytes\n")"});
  };
  std::string file;
  for (int count = 0; count < 6000; ++count) {
    std::string line = "{";
    if (random() % 4 > 0) line += std::format(R"("a":{},)", scalar());
    line += R"("list": [)";
    for (size_t items = random() % 3; items > 0; --items)
      line += std::format(R"({{"a": {}}}, )", scalar());
    line +=
        std::format(R"({}], "user": {{"{}": {}}}}})", scalar(), one_of({"b", "b", "c"}), scalar());
    if (random() % 3 == 0) {
      line.replace(random() % line.size(), random() % 2,
                   one_of({"", "\"", "\\", ",", ".", "0", "-", "e", "]", "}", "{", "\t"}));
    }
    file.append(line).append(one_of({"\n", "\n", "\r\n"}));
  }
  write_file("in", file);
  const Outcome parsed = run_job(json, {"in", "--bad-records", "skip", "--split-size", "64"});
  ASSERT_EQ(parsed.status, 0) << parsed.err;
  ASSERT_GT(std::ranges::count(parsed.out, '\n'), 4000);
  EXPECT_TRUE(run_job(json, {"in", "--bad-records", "skip"}).out == parsed.out);
}

TEST_F(JsonLines, OtherJsonShapesGetAdvice) {
  expect_error(json, "[{\"a\": 1}]", "in:1: this is a JSON array");
  expect_error(json, "[\n {\"a\": 1}\n]", "jq -c '.[]'");
  expect_error(json, "{\n \"a\": 1\n}", "in:1: a JSON object must be on one line");
  expect_error(json, "[INFO] started", "in:1: not a JSON object");
  expect_error(json, "{\"a\": [1]}", "holds an object or an array");
  expect_error(json, "{\"z\": " + std::string(100'000, '[') + std::string(100'000, ']') + '}',
               "limit of 1000 levels");
}

TEST_F(JsonLines, JoinedFilesMayHaveByteOrderMarks) {
  const std::string file = mark + "{\"a\": 1}\r\n";
  expect_rows(json_with_optional, file + file + mark + file + "9\t" + file + mark,
              repeated("1\t\n", 4));
}

TEST_F(JsonLines, NanIsMissingAndInfinityIsText) {
  expect_rows(json_with_optional,
              R"({"z": [NaN, -Infinity, {"y": Infinity}], "a": -Infinity, "b": NaN })",
              "-Infinity\t\n");
  const auto read_number = [](Job& job) {
    job.json_lines(job.inputs(), {"a"})
        .map<Decimal, Unit>([](const Row& row, auto& emit) {
          if (const auto number = row.number(0)) emit(*number);
        })
        .write("a");
  };
  expect_error(read_number, R"({"a": Infinity})", "in:1: the a is \"Infinity\"");
  expect_error(read_number, R"({"a": NaN})", "in:1: the a is missing");
}

TEST_F(JsonLines, HalfASurrogatePairIsTheReplacementCharacter) {
  expect_rows(json_with_optional, R"({"a": 1, "z": ["cut \ud83d"], "\uDC00": 0, "b": "\u00e9"})",
              "1\té\n");
  expect_rows(json_with_optional,
              R"({"a": "\ud83d\ud83d\ude00\ude00\ud83d\u0041", "b": "\\ud83d\ud83d"})",
              "\uFFFD\U0001F600\uFFFD\uFFFDA\t\\\\ud83d\uFFFD\n");
  expect_error(json, R"({"a": "\ud83d\u12"})", "in:1: the JSON is cut off or malformed");
}

TEST_F(JsonLines, AFieldThatNoRowHasIsNamed) {
  const std::string rows = repeated("{\"a\": 1, \"user\": {\"B\": 2}}\n", 2000);
  expect_error(json, rows + R"({"tags": [{"b": 1}]})",
               R"(no row of in has the field "user.b"; the rows have "a", "tags", "user.B"; )"
               "did you mean user.B?");
  expect_error(json, "{}", R"(the field "a" or "user.b"; the rows have no values)", skip);
  expect_error(json_with_optional, R"({"b": 1})", R"(the field "a"; the rows have "b")");

  std::string keyed_by_data;
  for (int i = 13'000; i >= 10'000; --i) keyed_by_data += std::format("{{\"{}\": 1}}\n", i);
  expect_error(json, keyed_by_data, R"("10038", "10039" and more)");
}

TEST_F(JsonLines, OneRowWithTheFieldIsEnough) {
  const std::string rows = repeated("{\"a\": 1}\n", 2000);
  expect_rows(json, rows + R"({"user": {"b": null}})", repeated("1\t\n", 2000) + "\t\n");
  expect_rows(json, "\n", "");
  write_file("other", R"({"user": {"b": 2}})");
  expect_rows(json, R"({"a": 1})", "\t2\n1\t\n", {"other"});
}

}  // namespace
}  // namespace quern::test
