// Makes each file operation of a run go wrong in turn, and looks at what is left.

#include <csignal>
#include <format>
#include <map>

#include "cli/command.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

namespace fs = std::filesystem;

struct Scenario {
  std::string name;
  std::string command;  // writes place/out, or else standard output
  bool like_nfs = false;
  bool spills = false;
};

const std::vector<Scenario>& scenarios() {
  static const std::vector<Scenario> all{
      {"Folder", "lineindex in --reducers 2 -o place/out --overwrite"},
      {"FolderOnNfs", "lineindex in --reducers 2 -o place/out --overwrite", true},
      {"Database", "wordcount in --format sqlite -o place/out --overwrite"},
      {"DatabaseOnNfs", "wordcount in --format sqlite -o place/out --overwrite", true},
      {"Spills", "sort large --memory 1M -o place/out --overwrite", false, true},
      {"Streaming",
       "streaming -input in/a* -output place/out -mapper cat -reducer cat --overwrite"},
      {"StandardOutput", "bigrams in --top 0"},
  };
  return all;
}

std::map<std::string, std::string> contents_of(const fs::path& result) {
  if (!fs::is_directory(result)) return {{"", read_file(result)}};
  // Where one part ends and the next begins may differ from run to run.
  std::map<std::string, std::string> contents;
  for (const std::string& name : names_in(result)) {
    contents[name];
    contents[""] += read_file(result / name);
  }
  return contents;
}

class Injection : public Command, public ::testing::WithParamInterface<Scenario> {
 protected:
  Injection() {
    fs::create_directories("place");
    fs::create_directories("temp");
    write_file("in/a", "earlier\n");
    write_file("large", "earlier\n");
    output_of("quern " + job());
    if (has_output()) fs::rename("place/out", "earlier");

    write_file("in/a", random_text(1, 5'000));
    write_file("in/b/c", random_text(2, 5'000));
    write_file("large", random_text(3, GetParam().spills ? 500'000 : 0));
    printed_ = output_of("gzip in/a && quern " + job());
    if (has_output()) fs::rename("place/out", "later");
  }

  static std::string job() { return GetParam().command + " -q -j 2 --temp temp"; }
  static bool has_output() { return job().contains("place/out"); }

  // Returns how many faults there were.
  int inject_each(const std::string& fault, std::function_ref<void(const Outcome&)> check) {
    for (int count = 0;; ++count) {
      fs::remove_all("place/out");
      fs::remove("fault");
      if (has_output()) fs::copy("earlier", "place/out", fs::copy_options::recursive);
      const Outcome outcome =
          shell(std::format("env --default-signal FAULT={} FAULT_AT={} FAULT_LOG=fault LIKE_NFS={} "
                            "faulty_quern {}; exit $?",
                            fault, count + 1, GetParam().like_nfs ? "1" : "", job()));
      SCOPED_TRACE(std::format("operation {}, {}: {}", count + 1, read_file("fault"), outcome.err));
      const bool was_injected = fs::exists("fault");
      if (was_injected) check(outcome);
      EXPECT_TRUE(was_injected || outcome.status == 0);
      // Only a kill, or a fault in the cleaning up itself, leaves work for the next run.
      if (!is_tidy()) {
        EXPECT_TRUE(fault == "error" || fault == std::to_string(SIGKILL));
        output_of("quern linecount large -o place/next && rm -r place/next");
        if (!names_in("temp").empty()) output_of("quern " + job());
        EXPECT_TRUE(is_tidy());
      }
      expect_whole_result(outcome);
      if (!was_injected || HasFailure()) {
        RecordProperty("faults", count);
        return count;
      }
    }
  }

 private:
  static bool is_tidy() {
    return names_in("temp").empty() && names_in("place") == names_in_tidy_place();
  }
  static std::vector<std::string> names_in_tidy_place() { return {has_output() ? 1U : 0U, "out"}; }

  void expect_whole_result(const Outcome& outcome) const {
    if (!has_output()) {
      EXPECT_TRUE(outcome.status != 0 || outcome.out == printed_);
      return;
    }
    const auto found = contents_of("place/out");
    EXPECT_TRUE(found == contents_of("later") ||
                (outcome.status != 0 && found == contents_of("earlier")));
  }

  std::string printed_;
};

TEST_P(Injection, AnErrorIsReportedOrHarmless) {
  int failures = 0;
  inject_each("error", [&](const Outcome& outcome) {
    if (outcome.status == 0) return;
    ++failures;
    EXPECT_LT(outcome.status, 128);
    EXPECT_THAT(outcome.err,
                ::testing::ContainsRegex("Input/output error|No space left|place/out: "));
  });
  EXPECT_GT(failures, 5);
}

TEST_P(Injection, AShortTransferIsContinued) {
  EXPECT_GT(inject_each("short", [](const Outcome& outcome) { EXPECT_EQ(outcome.status, 0); }), 2);
}

TEST_P(Injection, ADamagedSpillIsNoticed) {
  const int faults = inject_each("damage", [](const Outcome& outcome) {
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("came back damaged"));
  });
  EXPECT_EQ(faults > 0, GetParam().spills);
}

TEST_P(Injection, ASignalEndsTheRun) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const int faults = inject_each(std::to_string(signal), [&](const Outcome& outcome) {
      EXPECT_EQ(outcome.status, 128 + signal);
    });
    EXPECT_GT(faults, 10);
  }
}

INSTANTIATE_TEST_SUITE_P(Faults, Injection, ::testing::ValuesIn(scenarios()),
                         [](const auto& each) { return each.param.name; });

using Interleaving = Command;

// One run is stopped when it has made its folder and not yet locked it. A second, which takes that
// folder for abandoned, is stopped at each of its operations in turn while the first goes on.
TEST_F(Interleaving, CleaningUpSparesAFolderThatIsInUse) {
  write_file("text", "a\n");
  EXPECT_EQ(output_of(R"sh(
    state() { cut -d ' ' -f 3 "/proc/$1/stat" 2>/dev/null; }
    run_until() {
      FAULT=$(kill -l STOP) FAULT_AT=$1 FAULT_LOG=$2 faulty_quern sort "$3" -qo out --overwrite 2>&1 &
      while [[ $(state $!) == [RSD] ]]; do sleep 0.001; done
    }
    mkfifo pipe
    for ((made = 1; made < 100; made++)); do
      rm -f log
      FAULT=$(kill -l CONT) FAULT_AT=$made FAULT_LOG=log faulty_quern sort text -qo out --overwrite
      [[ $(<log) != mkdtemp ]] || break
    done
    for ((step = 1; step <= made + 15; step++)); do
      rm -rf out log
      run_until $((made + 1)) log pipe
      first=$!
      [[ $(<log) == open ]] || echo "stopped at $(<log)"
      run_until $step other.log text
      kill -CONT $first
      exec 3>pipe
      kill -CONT $!
      wait $!
      echo b >&3
      exec 3>&-
      wait $first
      [[ $(cat out/*) == b ]] || echo "step $step"
    done)sh"),
            "");
}

}  // namespace
}  // namespace quern::test
