#pragma once

#include <gmock/gmock.h>

#include "support/scratch.h"

namespace quern::test {

// End-to-end tests: shell scripts that call the built command in an empty folder.
class Command : public ::testing::Test {
 protected:
  static std::string output_of(const std::string& script) {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
    return outcome.out;
  }

  static void expect_failure(const std::string& script, int status, const std::string& message) {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, status) << script;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(message)) << script;
    EXPECT_EQ(outcome.out, "") << script;
  }

 private:
  Scratch scratch_;
};

}  // namespace quern::test
