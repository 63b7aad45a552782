#pragma once

#include "cli/command.h"

namespace quern::test {

// Tests on the files in $QUERN_TEST_DATA, which they find in the folder `data`. Without those they
// are skipped, unless QUERN_REQUIRE_TEST_DATA is set.
class PublicData : public Command {
 protected:
  void SetUp() override {
    if (shell(R"(test -d "$QUERN_TEST_DATA" && ln -s "$QUERN_TEST_DATA" data)").status == 0) return;
    ASSERT_EQ(std::getenv("QUERN_REQUIRE_TEST_DATA"), nullptr) << "$QUERN_TEST_DATA is missing";
    GTEST_SKIP() << "no folder at $QUERN_TEST_DATA";
  }
};

}  // namespace quern::test
