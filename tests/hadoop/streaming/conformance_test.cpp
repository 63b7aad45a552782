// Jobs whose results were recorded from Hadoop Streaming.

#include "cli/command.h"

namespace quern::test {
namespace {

namespace fs = std::filesystem;

// Each part's name and text, unpacked if need be.
constexpr const char* kShowParts =
    R"(for part in part-*; do echo "== $part"; gzip -cdf "$part" || exit; done)";

class StreamingConformance : public Command {
 protected:
  static void check_case(const fs::path& source, const std::string& options) {
    SCOPED_TRACE(source.filename().string() + ' ' + options);
    const Scratch scratch;
    fs::copy(source, ".", fs::copy_options::recursive);
    const Outcome outcome =
        shell(R"(mapfile -t words <args && quern streaming "${words[@]}" )" + options);
    if (fs::exists("expected/FAILS")) {
      EXPECT_EQ(outcome.status, std::stoi(read_file("expected/FAILS"))) << outcome.err;
      EXPECT_FALSE(fs::exists("out"));
      return;
    }
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(fs::exists("out/_SUCCESS"));
    EXPECT_EQ(output_of(std::string("cd out && ") + kShowParts),
              output_of(std::string("cd expected && ") + kShowParts));
  }
};

TEST_F(StreamingConformance, EveryRecordedCase) {
  const char* const data = std::getenv("QUERN_TEST_DATA");
  const fs::path cases = fs::path(data != nullptr ? data : "") / "streaming-cases";
  if (!fs::is_directory(cases)) {
    ASSERT_EQ(std::getenv("QUERN_REQUIRE_TEST_DATA"), nullptr) << "streaming-cases is missing";
    GTEST_SKIP() << "no streaming-cases in $QUERN_TEST_DATA";
  }
  int count = 0;
  for (const std::string& name : names_in(cases)) {
    if (!fs::is_directory(cases / name)) continue;
    check_case(cases / name, "-j 1");
    check_case(cases / name, "-j 4 --memory 1M");
    ++count;
  }
  EXPECT_GE(count, 28);
}

}  // namespace
}  // namespace quern::test
