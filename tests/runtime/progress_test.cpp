#include "runtime/progress.h"

#include "cli/command.h"

namespace quern::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(ProgressLine, GivesStageShareRateAndTimeLeft) {
  const Advance quarter{"1/3 reading", 4'000'000'000, true, 1'000'000'000, 4};
  EXPECT_EQ(quarter.line(79), "1/3 reading [=====               ]  25%  250 MB/s  12 s left");
  EXPECT_EQ(quarter.line(40), "1/3 reading  25%  250 MB/s  12 s left");
  EXPECT_EQ(quarter.line(5), "1/3 r");
}

TEST(ProgressLine, SaysOnlyWhatIsKnown) {
  EXPECT_EQ((Advance{"reading", 0, true, 30'000'000, 2}.line(79)), "reading 30 MB  15 MB/s");
  EXPECT_EQ((Advance{"job", 1000, false, 100, 60}.line(30)), "job  10%  9 min left");
  EXPECT_EQ((Advance{"job", 1000, true, 0, 60}.line(20)), "job   0%");
  EXPECT_EQ((Advance{"job", 10, false, 30, 60}.line(20)), "job 100%  0 s left");
}

class Terminal : public Command {
 protected:
  // All that a terminal gets from a job whose input takes a second to come.
  static std::string screen_of(const std::string& options) {
    write_file("run",
               "{ yes a b | head -c 3M; sleep 0.7; yes a b | head -c 3M; printf '\\xFF\\n'; } |"
               "quern wordcount - -o out --overwrite --bad-records skip " +
                   options);
    return output_of("TERM=xterm script --quiet --return --command 'bash run' /dev/null");
  }
};

TEST_F(Terminal, ShowsABarThatMakesWayForMessagesAndTheSummary) {
  const std::string screen = screen_of("");
  EXPECT_THAT(screen, ContainsRegex("1/3 reading [0-9.]+ MB  [0-9.]+ [kM]B/s\r"));
  EXPECT_THAT(screen, ContainsRegex("\r\x1b\\[Kstandard input:[0-9]+: skipped"));
  EXPECT_THAT(screen, HasSubstr("quern wordcount: 1 file -> 2 rows in"));
}

TEST_F(Terminal, ShowsNoBarWhenQuiet) { EXPECT_THAT(screen_of("-q"), Not(HasSubstr("reading"))); }

}  // namespace
}  // namespace quern::test
