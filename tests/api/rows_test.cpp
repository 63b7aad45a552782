// Delimited rows and JSON Lines, in a user's job.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <format>
#include <random>

#include "plan/quoting.h"
#include "support/scratch.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;

void write_two_fields(const RowInput& input) {
  input.map<Str, Str>([](const Row& row, auto& emit) { emit(row[0], row[1]); })
      .in_input_order()
      .write("a", "b");
}

void delimited(Job& job) {
  write_two_fields(job.rows(job.inputs(), {"a", "b"}, {job.option("--columns", "", "")}));
}
void json(Job& job) { write_two_fields(job.json_lines(job.inputs(), {"a", "user.b"})); }

class Rows : public ::testing::Test {
 protected:
  static void expect_rows(const JobFunction& job, const std::string& file,
                          const std::string& rows) {
    write_file("in", file);
    expect_in_every_shape(job, {"in"}, rows);
  }

  static void expect_error(const JobFunction& job, const std::string& file,
                           const std::string& message) {
    write_file("in", file);
    for (const char* split : {"2M", "300K", file.size() > 1000 ? "5K" : "3"}) {
      const Outcome outcome = run_job(job, {"in", "--split-size", split});
      EXPECT_EQ(outcome.status, 1) << file.substr(0, 100);
      EXPECT_THAT(outcome.err, HasSubstr(message))
          << file.substr(0, 100) << " in splits of " << split;
    }
  }

  Scratch scratch;
};

class TableMaker {
 public:
  explicit TableMaker(unsigned seed) : random_(seed) {}

  // Returns the file, and adds its rows to `expected`.
  std::string make(std::string& expected) {
    separator_ = pick({",", ";", "\t", "::", "|"});
    oddity_ = 1 + random_() % 60;
    const std::string end = pick({"\n", "\r\n", "\r"});
    const bool swapped = random_() % 2 == 0;
    std::string file = pick({"", "A \"title" + end + end});
    file += std::format(R"(x{0}"other name"{0}y)", separator_);
    file += separator_ + (swapped ? "B" : "A") + separator_ + (swapped ? " a" : "\"b\"") + end;
    for (size_t rows = random_() % 1500; rows > 0; --rows) {
      const std::array<std::string, 5> values{"v", value(), value(), value(), value()};
      for (size_t i = 0; i < values.size(); ++i)
        file += (i == 0 ? "" : separator_) + spelled(values[i]);
      if (random_() % 50 == 0) file.append(end).append(separator_);
      file += end;
      expected += quoted(values[swapped ? 4 : 3], Quoting::tsv_cell) + '\t' +
                  quoted(values[swapped ? 3 : 4], Quoting::tsv_cell) + '\n';
    }
    return file;
  }

 private:
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }

  std::string value() {
    std::string text;
    for (size_t size = random_() % 6; size > 0; --size) {
      text += random_() % oddity_ == 0 ? pick({"\"", "\n", "\r\n", ",", ";", ":", "\t", " ", "|"})
                                       : pick({"p", "7", "é"});
    }
    return text;
  }

  std::string spelled(const std::string& text) {
    const bool is_safe =
        text.find_first_of("\r\n " + separator_) == Str::npos && !text.starts_with('"');
    if (is_safe && random_() % oddity_ > 2)
      return random_() % oddity_ == 0 ? ' ' + text + ' ' : text;
    std::string result(1, '"');
    for (const char c : text) result.append(c == '"' ? 2 : 1, c);
    return result + '"';
  }

  std::mt19937 random_;
  std::string separator_;
  size_t oddity_ = 1;
};

TEST_F(Rows, RandomTablesComeOutRightInEveryShape) {
  std::string expected;
  for (unsigned seed = 10; seed < 50; ++seed)
    write_file(std::format("tables/{}", seed), TableMaker(seed).make(expected));
  expect_in_every_shape(delimited, {"tables"}, expected);
  for (const char* split : {"2K", "9K"}) {
    EXPECT_TRUE(run_job(delimited, {"tables", "--split-size", split}).out == expected) << split;
  }
}

TEST_F(Rows, AQuotedFieldMayCoverWholeChunks) {
  std::string lines;
  std::string escaped;
  for (int i = 0; i < 5000; ++i) {
    lines += "1,2\n";
    escaped += "1,2\\n";
  }
  expect_rows(delimited, "a,b\n\"" + lines + "\",x\ny,z", escaped + "\tx\ny\tz\n");
}

TEST_F(Rows, AQuoteInsideAFieldIsText) {
  expect_rows(delimited, "a\tb\n5\" nails\t\"Great\" film\nx\ty\n",
              "5\" nails\t\"Great\" film\nx\ty\n");
}

TEST_F(Rows, JoinedFilesMayRepeatTheHeader) {
  expect_rows(delimited, "a,b\n1,2\na,b\na,3\n", "1\t2\na\t3\n");
}

TEST_F(Rows, GivenColumnsNeedNoHeader) {
  write_file("in", "p;q;r\ns;t;u\n");
  expect_in_every_shape(delimited, {"in", "--columns", "b,other,a"}, "r\tp\nu\ts\n");
  EXPECT_EQ(run_job(delimited, {"in", "--columns", "b,c"}).status, 2);
}

TEST_F(Rows, DelimitedFaultsAreNamed) {
  expect_error(delimited, "a,b\n1,2\n\"3,4\n5,6\n", "in:3: a quote is never closed");
  expect_error(delimited, "a,b\n\"3,4\n5,6\n\"7\",8\n",
               "in:2: a quote is not closed where its field ends");
  expect_error(delimited, "a,b\n\"1\n2\",3,4\n",
               "in:2: expected 2 fields separated by \",\", but found 3");
  expect_error(delimited, "a,b\n1,2\n\n3", "in:4: expected 2 fields");
  expect_error(delimited, "\nx,y\n1,2", "in:2: the order of the columns is unclear");
  expect_error(delimited, "\nx,y\n1,2\n", "in:2: the order of the columns is unclear");
  expect_error(delimited, "1,2\na,b\n", "in:2: this header comes after");
  expect_error(delimited, "a,b,A\n", "in:1: 2 columns of this header could be the a");
  std::string rows;
  for (int i = 0; i < 800'000; ++i) rows += "1,2\n";
  expect_error(delimited, "a,b\n1,\"2\n" + rows, "in:2: a quote is still open after 1 MiB");
}

TEST_F(Rows, JsonFieldsAreText) {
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

TEST_F(Rows, JsonDamageIsFoundAnywhereInTheLine) {
  for (const Str damage :
       {R"("z": "cut)",       R"("z": 1)",     R"("z": tru})", R"("z": 01})",
        R"("z": 1.})",        R"("z": [1,]})", R"("z": [1}})", R"("z": {"y"}})",
        R"("z": "\q"})",      R"("z": 1,})",   R"("z" 1})",    R"("z": 1} x)",
        R"("z": 1}{"a": 2})", R"("z": 1}})",   R"("z": 1 2})", R"("z": "a" "b"})",
        R"("z": {"y": 1})",   R"("z": })",     R"("z": NaN})", "\"z\": \"\t\"}"}) {
    expect_error(json, std::format("{{}}\n{{\"a\": 1, {}\n{{}}\n", damage),
                 "in:2: the JSON is cut off or malformed");
  }
}

TEST_F(Rows, OtherJsonShapesGetAdvice) {
  expect_error(json, "[{\"a\": 1}]", "in:1: this is a JSON array");
  expect_error(json, "[\n {\"a\": 1}\n]", "jq -c '.[]'");
  expect_error(json, "{\n \"a\": 1\n}", "in:1: a JSON object must be on one line");
  expect_error(json, "[INFO] started", "in:1: not a JSON object");
  expect_error(json, "{\"a\": [1]}", "holds an object or an array");
  expect_error(json, "{\"z\": " + std::string(100'000, '[') + std::string(100'000, ']') + '}',
               "limit of 1000 levels");
}

}  // namespace
}  // namespace quern::test
