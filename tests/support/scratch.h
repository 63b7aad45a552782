#pragma once

#include <quern/job.h>

#include <filesystem>
#include <string>
#include <vector>

namespace quern::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

// A temporary folder that is the working directory for as long as it lives.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

 private:
  std::filesystem::path earlier_;
  std::string path_;
};

// Makes missing folders on the way.
void write_file(const std::filesystem::path& path, const std::string& bytes);
std::string read_file(const std::filesystem::path& path);
std::vector<std::string> names_in(const std::filesystem::path& folder);

// Runs a bash script, with the built programs on the PATH and pipefail set.
Outcome shell(const std::string& script);

// Runs a job in this process, quietly.
Outcome run_job(const JobFunction& job, const std::vector<std::string>& arguments);

// Options under which every job must give the same bytes: thread counts, tiny splits, tiny budgets.
const std::vector<std::vector<std::string>>& execution_shapes();

// Runs the job in every shape, and expects this on standard output.
void expect_in_every_shape(const JobFunction& job, const std::vector<std::string>& arguments,
                           const std::string& expected);

}  // namespace quern::test
