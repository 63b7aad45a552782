#include "support/scratch.h"

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace quern::test {

namespace fs = std::filesystem;

Scratch::Scratch()
    : earlier_(fs::current_path()), path_(fs::temp_directory_path() / "quern-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
  fs::current_path(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::current_path(earlier_, ignored);
  fs::remove_all(path_, ignored);
}

void write_file(const fs::path& path, const std::string& bytes) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

std::string read_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

Outcome shell(const std::string& script) {
  setenv("QUERN_TEST_SCRIPT", script.c_str(), 1);
  setenv("QUERN_TEST_PATH",
         QUERN_BUILD_DIR ":" QUERN_BUILD_DIR "/examples:" QUERN_BUILD_DIR "/tools:" QUERN_BUILD_DIR
                         "/tests",
         1);
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  // NOLINTNEXTLINE(bugprone-command-processor): the script is the test's own
  const int status = std::system(
      R"(PATH="$QUERN_TEST_PATH:$PATH" bash -o pipefail -c "$QUERN_TEST_SCRIPT" </dev/null)");
  return {WEXITSTATUS(status), ::testing::internal::GetCapturedStdout(),
          ::testing::internal::GetCapturedStderr()};
}

Outcome run_job(const JobFunction& job, const std::vector<std::string>& arguments) {
  std::vector<const char*> argv{"job", "-q"};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  const int status = run(static_cast<int>(argv.size()), argv.data(), job);
  return {status, ::testing::internal::GetCapturedStdout(),
          ::testing::internal::GetCapturedStderr()};
}

const std::vector<std::vector<std::string>>& execution_shapes() {
  static const std::vector<std::vector<std::string>> shapes{
      {"-j", "1"},
      {"-j", "4"},
      {"-j", "3", "--split-size", "61"},
      {"-j", "16", "--split-size", "4K"},
      {"-j", "1", "--memory", "1M"},
      {"-j", "4", "--memory", "1M", "--split-size", "1000"},
  };
  return shapes;
}

void expect_in_every_shape(const JobFunction& job, const std::vector<std::string>& arguments,
                           const std::string& expected) {
  for (std::vector<std::string> shape : execution_shapes()) {
    shape.insert(shape.end(), arguments.begin(), arguments.end());
    SCOPED_TRACE(::testing::PrintToString(shape));
    const Outcome outcome = run_job(job, shape);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    // Only the neighbourhood of the first difference, since results can be megabytes long.
    const size_t same = std::ranges::mismatch(outcome.out, expected).in2 - expected.begin();
    const size_t from = same - std::min<size_t>(same, 60);
    ASSERT_EQ(outcome.out.substr(from, 200), expected.substr(from, 200)) << "at byte " << from;
  }
}

}  // namespace quern::test
