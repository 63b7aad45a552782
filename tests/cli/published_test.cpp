// Results that others have published.

#include "support/public_data.h"

namespace quern::test {
namespace {

using Published = Command;

// From the MapReduce assignment of UT Austin's CS 315.
TEST_F(PublicData, DeclarationOfIndependence) {
  output_of("cp data/decind.txt .");
  using ::testing::HasSubstr;
  EXPECT_THAT(output_of("quern charcount --format sexp decind.txt"),
              ::testing::StartsWith("((a 484) (b 95) (c 187) "));
  EXPECT_THAT(output_of("quern wordcount --format sexp decind.txt"), HasSubstr(" (justice 3) "));
  EXPECT_EQ(output_of("quern grep ther --format sexp decind.txt"),
            "((ther (7 46 52 63 72 73 85 94 116 168 172 182 184)))\n");
  EXPECT_THAT(output_of("quern lineindex --format sexp decind.txt"),
              HasSubstr(" (without (67 89 107)) "));
}

TEST_F(Published, BuffaloIndex) {
  write_file("docs/Doc1", "Buffalo buffalo Buffalo buffalo buffalo buffalo Buffalo buffalo.");
  write_file("docs/Doc2", "Buffalo are mammals.");
  const std::string expected =
      "Buffalo\tDoc1,Doc2\nare\tDoc2\nbuffalo\tDoc1\nbuffalo.\tDoc1\nmammals.\tDoc2\n";
  EXPECT_EQ(output_of("quern index docs"), expected);
  EXPECT_EQ(output_of("cd docs && quern index Doc2 Doc1 Doc2"), expected);
}

}  // namespace
}  // namespace quern::test
