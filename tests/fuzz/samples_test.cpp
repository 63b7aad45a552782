#include <gtest/gtest.h>

#include "fuzz/targets.h"
#include "support/scratch.h"

namespace quern::test {
namespace {

TEST(FuzzSamples, PassTheirTargets) {
  for (const FuzzTarget& target : kFuzzTargets) {
    const auto folder = std::filesystem::path(QUERN_SOURCE_DIR "/tests/fuzz/samples") / target.name;
    ASSERT_FALSE(names_in(folder).empty());
    for (const std::string& name : names_in(folder)) {
      SCOPED_TRACE(folder / name);
      target.run(read_file(folder / name));
    }
  }
}

}  // namespace
}  // namespace quern::test
