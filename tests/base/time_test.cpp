#include <gtest/gtest.h>
#include <quern/time.h>
#include <rapidcheck.h>

namespace quern {
namespace {

std::string in_iso_form(Str text) {
  return Timestamp::parse(text).transform(&Timestamp::to_string).value_or("none");
}

TEST(Time, ADateMayBeSpelledInManyWays) {
  for (const Str text : {"2027-01-05", "2027/1/5", "20270105", "5.1.2027", "5 Jan 2027",
                         "05-JAN-2027", "January 5, 2027", " 2027-Jan-05 "}) {
    EXPECT_EQ(Date::parse(text), Date{20'823}) << text;
  }
}

TEST(Time, WhatIsUnclearOrImpossibleIsRefused) {
  for (const Str text : {"", "1/5/2027", "13/5/2027", "5.1.27", "2027-02-29", "2027-257-01",
                         "1799177481", "2027-01-05 24:00", "2027-01-05 13:00 pm",
                         "2027-01-05 12:00 EST", "2027-01-05 12", "2027-01-05 12:00+"}) {
    EXPECT_EQ(in_iso_form(text), "none") << text;
  }
  EXPECT_EQ(Date::parse("2027-01-05 12:00"), std::nullopt);
}

TEST(Time, ATimestampIsTurnedIntoUtc) {
  EXPECT_EQ(in_iso_form("2027-01-05T19:31:21.5+01:00"), "2027-01-05T18:31:21.5Z");
  EXPECT_EQ(in_iso_form("05/Jan/2027:23:31:20 -0130"), "2027-01-06T01:01:20Z");
  EXPECT_EQ(in_iso_form("Jan 5, 2027, 12:10 AM"), "2027-01-05T00:10:00Z");
  EXPECT_EQ(in_iso_form("2027-01-05 7:31:00,123456789 pm UTC"), "2027-01-05T19:31:00.123456Z");
  EXPECT_EQ(Timestamp{-1}.date().to_string(), "1969-12-31");
  EXPECT_EQ(Timestamp{-1}.hour(), 23);
}

TEST(Time, ATimestampReadsBackTheSame) {
  EXPECT_TRUE(rc::check([] {
    constexpr int64_t kMillennium = 31'556'952'000'000'000;
    const Timestamp time{*rc::gen::inRange(-kMillennium, kMillennium)};
    RC_ASSERT(Timestamp::parse(time.to_string()) == time);
  }));
}

}  // namespace
}  // namespace quern
