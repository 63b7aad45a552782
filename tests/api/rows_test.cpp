// Delimited rows, in a user's job.

#include <format>
#include <random>

#include "api/row_reading.h"
#include "output/quoting.h"

namespace quern::test {
namespace {

using ::testing::HasSubstr;
using namespace std::string_literals;

void delimited(Job& job) {
  write_two_fields(job.rows(job.inputs(), {"a", "b"}, {job.option("--columns", "", "")}));
}

using Rows = RowReading;

class TableMaker {
 public:
  // `escape` goes before a quote inside quotes.
  TableMaker(unsigned seed, char escape) : random_(seed), escape_(escape) {}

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
      text += random_() % oddity_ == 0
                  ? pick({"\"", "\n", "\r\n", ",", ";", ":", "\t", " ", "|", "\\"})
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
    for (const char c : text) {
      if (c == '"' || c == escape_) result += escape_;
      result += c;
    }
    return result + '"';
  }

  std::mt19937 random_;
  char escape_;
  std::string separator_;
  size_t oddity_ = 1;
};

TEST_F(Rows, RandomTablesComeOutRightInEveryShape) {
  for (const auto& [quotes, escape] : {std::pair("double", '"'), std::pair("backslash", '\\')}) {
    std::string expected;
    for (unsigned seed = 10; seed < 50; ++seed)
      write_file(std::format("tables/{}", seed), TableMaker(seed, escape).make(expected));
    expect_in_every_shape(delimited, {"tables", "--quotes", quotes}, expected);
    for (const char* split : {"2K", "9K"}) {
      const Outcome outcome =
          run_job(delimited, {"tables", "--quotes", quotes, "--split-size", split});
      EXPECT_TRUE(outcome.out == expected) << quotes << " in splits of " << split;
    }
  }
}

TEST_F(Rows, AQuotedFieldMayCoverWholeChunks) {
  std::string lines;
  std::string escaped;
  for (int i = 0; i < 5000; ++i) {
    lines += "1,2\n";
    escaped += "1,2\\n";
  }
  expect_rows(delimited, "a,b\n\"" + lines + "\",x\ny,z", escaped + "\tx\ny\tz\n",
              {"--quotes", "double"});
}

TEST_F(Rows, AQuoteInsideAFieldIsText) {
  expect_rows(delimited, "a\tb\n5\" nails\t\"Great\" film\nx\ty\n",
              "5\" nails\t\"Great\" film\nx\ty\n");
}

TEST_F(Rows, JoinedFilesMayRepeatTheHeader) {
  expect_rows(delimited, "a,b\n1,2\na,b\nA, B\na,3\n", "1\t2\na\t3\n");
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
  expect_error(delimited, "p,q,r\na,b,c\ns,t,u\n", "in:2: this header comes after");
  expect_error(delimited, "a,b,A\n", "in:1: 2 columns of this header could be the a");
  std::string rows;
  for (int i = 0; i < 800'000; ++i) rows += "1,2\n";
  expect_error(delimited, "a,b\n1,\"2\n" + rows, "in:2: a quote is still open after 1 MiB");
}

TEST_F(Rows, OnlyAProgramThatHasColumnsRecommendsIt) {
  const auto without = [](Job& job) { write_two_fields(job.rows(job.inputs(), {"a", "b"})); };
  for (const char* file : {"x,y\n1,2\n", "a,b,A\n"}) {
    expect_error(delimited, file, "with --columns");
    const Outcome outcome = run_job(without, {"in"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("--columns")));
  }
}

TEST_F(Rows, StrayQuotesSwallowNoRows) {
  const std::string file = "a\tb\tc\n1\t\"Mill\t4\n2\tBread\t3\n3\tStone 12\"\t2\n";
  expect_error(delimited, file, "in:2: a quote joins this line", skip);
  expect_rows(delimited, file, "1\t\"Mill\n2\tBread\n3\tStone 12\"\n", {"--quotes", "none"});
  expect_rows(delimited, file, "1\tMill\\t4\\n2\\tBread\\t3\\n3\\tStone 12\n",
              {"--quotes", "double"});

  expect_error(delimited, "a,b,\"c\n1,2,3\"\n", "in:1: a quote joins this line");
  expect_error(delimited, "a,b\n1,\"x\ndamaged\n3,y\"\n", "in:2: a quote joins this line");
  expect_error(delimited, "a,b\n\"1,x\n3,y\"\n", "use --quotes none");
  expect_error(delimited, "a,b\n\"1,x\n3,y\"\n", "in:2: a quote joins this line", skip);
  const std::string rows = repeated("1,2\n", 3000);
  expect_error(delimited, "a,b\n" + repeated(rows + "1,\"x\n" + rows + "2,y\"\n", 4),
               "in:3002: a quote joins this line");
}

TEST_F(Rows, AHeadingGivesTheFirstColumnOfTheRowsBelowIt) {
  const auto job = [](Job& setup) {
    setup.rows<std::pair<Str, int>>({"in"}, {"city", "rain"}, {.given = "city:,time,rain"})
        .pairs()
        .combine(Sum{})
        .write("city", "rain");
  };
  write_file("in", "Oslo:\n" + repeated("10:30,1\n", 3000) + "\nNew York:,\n" +
                       repeated("9:00,2\n", 3000));
  expect_in_every_shape(job, {}, "New York\t6000\nOslo\t3000\n");
  write_file("in", "Oslo,10:30,1\n");
  expect_in_every_shape(job, {}, "Oslo\t1\n");
}

TEST_F(Rows, AClearQuotedLineEndVouchesForItsFileAlone) {
  const std::string doubtful = "a,b\n1,\"Mill Lane\nSoho, London\"\n";
  expect_rows(delimited, doubtful + repeated("1,2\n", 3000) + "2,\"Mill Lane\nYork\"\n",
              "1\tMill Lane\\nSoho, London\n" + repeated("1\t2\n", 3000) + "2\tMill Lane\\nYork\n");
  write_file("other", read_file("in"));
  expect_error(delimited, doubtful, "in:2: a quote joins this line", {"other"});
}

TEST_F(Rows, BackslashEscapesAreNamedWhereTheyMatter) {
  const std::string file = R"(a,b
"say \"hi\"",C:\dir\
"C:\\x,\y\\","12\""
)";
  expect_rows(delimited, file, "say \"hi\"\tC:\\\\dir\\\\\nC:\\\\x,\\\\y\\\\\t12\"\n",
              {"--quotes", "backslash"});
  expect_error(delimited, file, "in:2: text follows a closing quote; if the file writes");
  expect_error(delimited, "a,b,c\n1,2,\"\\\"x\\\", y\"\n", "use --quotes backslash");
  expect_rows(delimited, "a,b,c\n1,\"C:\\\",\"say \\\"hi\\\"\"\n", "1\tC:\\\\\n");
}

TEST_F(Rows, JoinedFilesMayHaveByteOrderMarks) {
  const std::string file = mark + "\"a\",b\n1,2\n";
  expect_rows(delimited, mark + mark + file + file + mark + file + mark, repeated("1\t2\n", 3));
  const Options given{"--columns", "a,b"};
  expect_rows(delimited, repeated(mark + "1,2\n", 3), repeated("1\t2\n", 3), given);
  expect_rows(delimited, repeated("1,2\n" + mark + "\"x\ny\nz\",3\n", 2000),
              repeated("1\t2\nx\\ny\\nz\t3\n", 2000), given);
}

TEST_F(Rows, ALaterHeaderInAnotherOrderEndsTheJob) {
  const std::string first = "u,a,b,v\n" + repeated("p,q,r,s\n", 1000);
  for (const std::string& header : {"a,u,b,v"s, "B, A ,x,y"s, R"("x","y","a","b")"s, "a,b"s,
                                    "u;a;b;v"s, "v,u,b,z"s, mark + "a,u,b,v", "p,q,r,sa,u,b,v"s}) {
    expect_error(delimited, first + header + "\np,q,r,s\n", "in:1002: this looks like a header",
                 skip);
  }
  expect_error(delimited, "a,b\nx,y\nb,a\n", "in:3: this looks like a header");
  expect_error(delimited, "x,y\nb,a\n", "in:2: this looks like a header", {"--columns", "a,b"});
}

TEST_F(Rows, RowsThatHoldNamesAreRows) {
  expect_rows(delimited, "a,b,c\na,a,a\nb,a,7\nc,x,y\n", "a\ta\nb\ta\nc\tx\n");
  const auto one_column = [](Job& job) {
    job.rows(job.inputs(), {"word"})
        .map<Str, Unit>([](const Row& row, auto& emit) { emit(row[0]); })
        .write("word");
  };
  expect_rows(one_column, "word,kind\nword,noun\n", "word\n");
  expect_rows(one_column, "word\nWord\n" + mark + "word\n", "Word\n");
  expect_error(one_column, "word\nword\n", "in:2: this repeats the header, but could be a value");
}

TEST_F(Rows, TheFirstRecordMayHaveQuotedLineEnds) {
  for (const char* header :
       {"a,\"your\nnote\",b\n", "a,\"one\r\n\r\nmore, and\r\nmore\",b\r\n",
        "\"A title\n\na,\"x\ny\",\"b\n\"\n", "\"A\ntitle\",,\na;\"x\ny\";b\n"}) {
    const std::string rows = Str(header).contains(';') ? "1;x;2\n" : "1,x,2\n";
    expect_rows(delimited, header + rows, "1\t2\n");
  }
  expect_rows(delimited, repeated("n,\"x\ny\",a,b\n0,0,1,2\n", 2), "1\t2\n1\t2\n");
  expect_rows(delimited, "p,\"q\nr\",s\nt,u,v\n", "p\ts\nt\tv\n", {"--columns", "a,x,b"});
  expect_rows(delimited, "p,\"q\nr\",s\nt,u,v\n", "p\tq\\nr\nt\tu\n", {"--columns", "a,b,x"});
}

}  // namespace
}  // namespace quern::test
