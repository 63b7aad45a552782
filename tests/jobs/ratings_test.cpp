
#include <format>
#include <random>

#include "cli/command.h"
#include "jobs.h"

namespace quern::test {
namespace {

class Ratings : public Command {
 protected:
  static void expect_message(const std::string& file, const std::string& message) {
    write_file("in", file);
    expect_failure("quern ratings in", 1, message);
    expect_failure("quern ratings in --split-size 5", 1, message);
  }
};

TEST_F(Ratings, EveryLayoutGivesTheSameMeans) {
  for (const char* file : {
           "3980,294028,5,2005-11-15\n7,1,3.5,2001-2-13\n3980,2,4,2001-2-13\n",
           "\xEF\xBB\xBF"
           "3980\t1\t5\t11/15/2005\r\n\r\n7\t1\t3.5\t15.11.2005\r\n\t\t\t\r\n3980\t2\t4\t\r\n",
           "3980;1;5;15-Nov-05\n7;1;3,5;15-Nov-05\n3980;2;4,0;15-Nov-05",
           "sep=;\n3980;1;5;15-Nov-05\n7;1;3,5;15-Nov-05\n3980;2;4;15-Nov-05",
           "3980, 1, 5, 20051115\n7, 1, 3.5, 20051115\n3980, 2, 4, 20051115\n",
           "3980::1::5::2005-11-15 10:00\n7::1::3.5::2005-11-15 10:00\n3980::2::4::2005-11-15 "
           "10:00\n",
           "userId,movieId,rating,timestamp\n1,3980,5.0,964982703\n1,7,3.5,964981247\n2,3980,4.0,"
           "964982224\n",
           "Ratings of 2005,,\n,,\nSTARS,Film ID,\n5,3980,\n3.5,7,\n4,3980\n",
           "sep=;\n\"item_id\";\"note\";\"Score\"\n\"3980\";\"a;\n7;b;1\";\"5\"\n7;\"\"\"\";\"3,"
           "5\"\n3980;;4\n",
           "movie,rating\n3980.0,5e0\n7.0,\"3,5\"\n3980,+4\n",
           "movie,\"your\nnote\",rating\n3980,,5\n7,,3.5\n3980,,4\n",
           "user,movie,rating\n1,3980,5\nuserId,movieId,Stars\n1,7,3.5\n2,3980,4\n",
           "3980:\n1,5,2005-09-06\n\uFEFF7:\n1,3.5,2005-09-06\n\uFEFF3980:\n2,4,2005-09-06\n",
           "3980:\n1,5,2005-09-06\n7:\n1,3.5,2005-09-06\n\n3980:\n2,4,2005-09-06\n",
           "3980:;;\r\n1;5;06.09.2005\r\n7:;;\r\n1;3,5;06.09.2005\r\n3980:;;\r\n2;4;06.09.2005\r\n",
       }) {
    SCOPED_TRACE(file);
    write_file("in", file);
    expect_in_every_shape(jobs::ratings, {"in"}, "7\t3.5\t1\n3980\t4.5\t2\n");
    EXPECT_EQ(run_job(jobs::ratings, {"in", "--split-size", "1"}).out, "7\t3.5\t1\n3980\t4.5\t2\n");
  }
}

TEST_F(Ratings, ColumnsNamesThemByHand) {
  write_file("in/a.dat", "1::3980::5::978300760\n");
  write_file("in/b.csv", "Customer,Title,Grade\n1,3980,4\n");
  write_file("in/c.csv", "1;7;3,5\n");
  write_file("in/empty", "");
  EXPECT_EQ(output_of("quern ratings in --columns user,movie,rating --format sexp"),
            "((7 (3.5 1)) (3980 (4.5 2)))\n");
  expect_failure("quern ratings in --columns user,rating", 2, "--columns must name movie");
}

TEST_F(Ratings, DigitsComeFirstByValue) {
  write_file("in", "movie,rating\nb,1\n10,1\n9,1\n007,1\nA1,1\n100000000000000000000000,1\n");
  EXPECT_EQ(output_of("quern ratings in | cut -f1 | xargs"),
            "007 9 10 100000000000000000000000 A1 b\n");
}

TEST_F(Ratings, MeansAreExact) {
  write_file("in", "movie,rating\n1,0.1\n1,1e17\n1,0.2\n1,-1e17\n1,0.3\n2,0.0005\n");
  expect_in_every_shape(jobs::ratings, {"in"}, "1\t0.12\t5\n2\t0.0005\t1\n");
}

TEST_F(Ratings, BlocksCrossSplits) {
  std::mt19937 random(1);
  std::string file;
  std::string expected;
  for (int movie = 1; movie <= 300; ++movie) {
    const size_t count = 1 + random() % (movie % 20 == 0 ? 3000 : 30);
    file += std::format("{}:\n", movie);
    for (size_t i = 0; i < count; ++i)
      file += std::format("{},{},2005-09-06 10:00:\n", i, 1 + movie % 5);
    expected += std::format("{}\t{}.0\t{}\n", movie, 1 + movie % 5, count);
  }
  write_file("in", file);
  expect_in_every_shape(jobs::ratings, {"in"}, expected);
}

TEST_F(Ratings, NothingIsGuessed) {
  expect_message("196\t242\t3\t881250949\n", "in:1: the order of the columns is unclear");
  expect_message("1::1193::5::978300760\n", "--columns");
  expect_message("1,2,5\n", "--columns");
  expect_message("User,Film,Grade,Date\n1,2,5,2005-11-15\n",
                 "in:1: the order of the columns is unclear");
  expect_message("My ratings\n\n1,2,5,2005-11-15\n", "in:1: neither a row nor a header");
  expect_message("movie,rating,score\n1,2,3\n",
                 "in:1: 2 columns of this header could be the rating");
  expect_message("movie,rating\n1,4,5\n", "in:2: expected 2 fields");
  expect_message("movie\trating\n1\t1,234\n", "in:2: the rating is \"1,234\"");
  expect_message("movie,rating\n,4\n", "in:2: the movie is missing");
}

TEST_F(Ratings, SkippingDoesNotHideAChangeOfColumns) {
  for (const char* file : {"user,movie,rating\n9,1,4\nmovie,user,rating\n1,9,2\n",
                           "1,9,4,2005-11-15\n\nuser,film,stars,day\n9,1,2,2005-11-15\n"}) {
    write_file("in", file);
    expect_failure("quern ratings in --bad-records skip", 1, "in:3: this looks like a header");
  }
}

TEST_F(Ratings, QuotesMayBePlainText) {
  expect_message("movie\ttitle\trating\n1\t\"Mill\t4\n2\tBread\t3\n3\tStone 12\"\t2\n",
                 "in:2: a quote joins this line");
  EXPECT_EQ(output_of("quern ratings in --quotes none"), "1\t4.0\t1\n2\t3.0\t1\n3\t2.0\t1\n");
}

TEST_F(Ratings, ARatingMustBeAFiniteNumber) {
  for (const std::string rating : {"NaN", "inf", "five", "1e400", "4/5", "4.x", ""}) {
    expect_message("1,2,5,2005-11-15\n1,3," + rating + ",2005-11-15\n", "in:2: the rating is");
    EXPECT_EQ(output_of("quern ratings in --bad-records skip"), "1\t5.0\t1\n");
  }
}

}  // namespace
}  // namespace quern::test
