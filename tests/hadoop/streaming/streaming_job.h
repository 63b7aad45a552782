#pragma once

#include "cli/command.h"

namespace quern::test {

// Streaming jobs from `in` to `out`, with `temp` for the tasks' folders.
class StreamingJob : public Command {
 protected:
  StreamingJob() {
    write_file("in/a.txt", "b\t1\na\t2\n");
    std::filesystem::create_directory("temp");
  }

  static std::string job(const std::string& options, const std::string& generic = "") {
    return "quern streaming -q --temp temp " + generic + " -input in -output out " + options;
  }

  // The text of all parts. The output folder is removed.
  static std::string result_of(const std::string& options, const std::string& generic = "") {
    return output_of(job(options, generic) + " && cat out/part-* && rm -r out");
  }

  // The job succeeds, and says this on standard error.
  static void expect_said(const std::string& script, const std::string& message) {
    EXPECT_THAT(output_of(script + " 2>&1 && rm -r out"), ::testing::HasSubstr(message));
  }

  static void expect_no_trace() {
    for (const std::string& name : names_in(".")) {
      EXPECT_NE(name, "out");
      EXPECT_FALSE(name.starts_with('.')) << name;
    }
    EXPECT_THAT(names_in("temp"), ::testing::IsEmpty());
  }
};

}  // namespace quern::test
