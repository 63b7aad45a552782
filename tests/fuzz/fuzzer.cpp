// libFuzzer's entry. FUZZ_TARGET names the target.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using quern::test::FuzzTarget;
  using quern::test::kFuzzTargets;
  static const FuzzTarget& target = kFuzzTargets.at(
      std::ranges::find(kFuzzTargets, std::getenv("FUZZ_TARGET"), &FuzzTarget::name) -
      kFuzzTargets.begin());
  target.run({reinterpret_cast<const char*>(bytes), size});
  if (::testing::UnitTest::GetInstance()->ad_hoc_test_result().Failed()) std::abort();
  return 0;
}
