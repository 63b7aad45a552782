#include <gtest/gtest.h>
#include <quern/detail/float_sum.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>
#include <span>

namespace quern::detail {
namespace {

FloatSum float_sum_of(std::span<const double> terms) {
  FloatSum sum;
  for (const double term : terms) sum += FloatSum::of(term);
  return sum;
}

TEST(FloatSum, AnyOrderAndGroupingGiveTheSameBits) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<int64_t, int8_t>>& parts, size_t cut) {
    std::vector<double> terms(parts.size());
    std::ranges::transform(parts, terms.begin(), [](auto part) {
      return std::ldexp(static_cast<double>(part.first), 2 * part.second);
    });
    const double in_order = float_sum_of(terms).value();
    std::ranges::sort(terms);
    cut %= terms.size() + 1;
    FloatSum grouped = float_sum_of(std::span(terms).subspan(cut));
    grouped += float_sum_of(std::span(terms).first(cut));
    RC_ASSERT(std::bit_cast<uint64_t>(grouped.value()) == std::bit_cast<uint64_t>(in_order));
  }));
}

TEST(FloatSum, TwoTermsAreRoundedAsTheProcessorDoes) {
  EXPECT_TRUE(rc::check([](double a, double b, int8_t shift, int8_t scale) {
    const std::array terms{std::ldexp(a, 8 * scale), std::ldexp(b, 8 * scale + shift / 2)};
    RC_PRE(std::isfinite(terms[0]) && std::isfinite(terms[1]));
    RC_ASSERT(float_sum_of(terms).value() == terms[0] + terms[1]);
  }));
}

TEST(FloatSum, TheEndsOfTheRange) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  EXPECT_EQ(float_sum_of(std::array{5e-324, 1e-323}).value(), 1.5e-323);
  EXPECT_EQ(float_sum_of(std::array{kLargest, kLargest, -kLargest}).value(), kLargest);
  EXPECT_EQ(float_sum_of(std::array{1.0, -HUGE_VAL}).value(), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(float_sum_of(std::array{HUGE_VAL, -HUGE_VAL}).value()));
}

}  // namespace
}  // namespace quern::detail
