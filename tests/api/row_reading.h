#pragma once

#include <gmock/gmock.h>
#include <quern/quern.h>

#include "support/scratch.h"

namespace quern::test {

inline void write_two_fields(const RowInput& input) {
  input.map<Str, Str>([](const Row& row, auto& emit) { emit(row[0], row[1]); })
      .in_input_order()
      .write("a", "b");
}

// Runs a job on the file "in", however that is cut up.
class RowReading : public ::testing::Test {
 protected:
  using Options = std::vector<std::string>;

  static void expect_rows(const JobFunction& job, const std::string& file, const std::string& rows,
                          Options options = {}) {
    SCOPED_TRACE(file.substr(0, 100));
    write_file("in", file);
    options.emplace_back("in");
    expect_in_every_shape(job, options, rows);
    options.insert(options.end(), {"--split-size", file.size() > 1000 ? "2K" : "3"});
    EXPECT_TRUE(run_job(job, options).out == rows);
  }

  static void expect_error(const JobFunction& job, const std::string& file,
                           const std::string& message, Options options = {}) {
    write_file("in", file);
    options.insert(options.end(), {"in", "--split-size", ""});
    for (const char* split : {"2M", "300K", file.size() > 1000 ? "5K" : "3"}) {
      options.back() = split;
      const Outcome outcome = run_job(job, options);
      EXPECT_EQ(outcome.status, 1) << file.substr(0, 100);
      EXPECT_EQ(outcome.out, "");
      EXPECT_THAT(outcome.err, ::testing::HasSubstr(message))
          << file.substr(0, 100) << " in splits of " << split;
    }
  }

  static std::string repeated(Str text, size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  }

  const std::string mark = "\xEF\xBB\xBF";
  const Options skip{"--bad-records", "skip"};
  Scratch scratch;
};

}  // namespace quern::test
