#include <gtest/gtest.h>
#include <quern/decimal.h>

#include <random>

namespace quern {
namespace {

double value_of(Str text) {
  return Decimal::parse(text).value_or(Decimal::from_units(-1)).to_double();
}

TEST(Decimal, ReadsTheUsualForms) {
  EXPECT_EQ(value_of("4"), 4);
  EXPECT_EQ(value_of("-0.5"), -0.5);
  EXPECT_EQ(value_of("+.25"), 0.25);
  EXPECT_EQ(value_of("3."), 3);
  EXPECT_EQ(value_of("4.5E+02"), 450);
  EXPECT_EQ(value_of("0e999999999999"), 0);
  EXPECT_EQ(value_of("1e-999999999999"), 0);
  EXPECT_EQ(value_of("100000000000000000000"), 1e20);
  EXPECT_EQ(value_of("4.333333333333333"), 4.333333333333333);
  EXPECT_EQ(Decimal::parse("15e-19"), Decimal::from_units(2));
  EXPECT_EQ(Decimal::parse("4,5", ','), Decimal::parse("4.5"));
}

TEST(Decimal, RefusesAnythingElse) {
  for (const Str text :
       {"", "-", ".", "nan", "inf", "1e", "1e+", "4 5", "4.5.1", "0x10", "2e20", "1e999", "--1"}) {
    EXPECT_EQ(Decimal::parse(text), std::nullopt) << text;
  }
}

// The hardware rounds a quotient of two exact doubles rightly.
TEST(Decimal, DividesAsDoublesDo) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const int64_t sum = static_cast<int64_t>(random()) >> (11 + random() % 50);
    const uint64_t count = 1 + (random() >> (12 + random() % 50));
    ASSERT_EQ(Decimal::from_units(Decimal::Units{sum} * Decimal::kUnitsInOne).divided_by(count),
              static_cast<double>(sum) / static_cast<double>(count));
  }
}

TEST(Decimal, ArithmeticRoundsHalvesAwayFromZero) {
  const auto number = [](Str text) { return Decimal::parse(text).value(); };
  EXPECT_EQ((number("129.99") * 3 - number("0.97") + 1).to_string(), "390.0");
  EXPECT_EQ((number("-12345678901.5") * number("1000000.25")).to_string(),
            "-12345681987919725.375");
  EXPECT_EQ((number("-1e-18") * number("0.5")).to_string(), "-0.000000000000000001");
  EXPECT_EQ((Decimal(2) / -3).to_string(), "-0.666666666666666667");
  EXPECT_EQ((number("1e20") / number("1.6e20")).to_string(), "0.625");
  EXPECT_EQ(number("-2.345").rounded(2).to_string(), "-2.35");
  EXPECT_THROW(number("1e20") + number("1e20"), std::overflow_error);
  EXPECT_THROW(number("1e10") * number("2e10"), std::overflow_error);
  EXPECT_THROW(number("1e20") / number("0.5"), std::overflow_error);
  EXPECT_THROW(Decimal(1) / 0, std::domain_error);
}

}  // namespace
}  // namespace quern
