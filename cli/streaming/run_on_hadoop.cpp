#include <filesystem>
#include <format>
#include <print>

#include "app/session.h"
#include "base/fail.h"
#include "base/units.h"
#include "hadoop/cluster/hadoop.h"
#include "runtime/progress.h"
#include "streaming/hadoop_history.h"
#include "streaming/job_report.h"
#include "streaming/streaming.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

std::string find_streaming_jar(const Hadoop& hadoop) {
  if (std::string named = environment_variable("HADOOP_STREAMING_JAR"); !named.empty()) {
    return named;
  }
  const fs::path home = fs::canonical(hadoop.launcher.arguments[0]).parent_path().parent_path();
  // quern's cluster, Apache's archive, and the packages of Bigtop, EMR and Dataproc.
  for (const char* folder : {"lib", "share/hadoop/tools/lib", "lib/hadoop-mapreduce"}) {
    std::error_code missing;
    for (const auto& found : fs::directory_iterator(home / folder, missing)) {
      const fs::path& entry = found.path();
      if (entry.filename().string().starts_with("hadoop-streaming") &&
          entry.extension() == ".jar") {
        return entry;
      }
    }
  }
  fail("there is no hadoop-streaming jar under {}; name it in HADOOP_STREAMING_JAR", home.string());
}

// Passes the client's log on, and returns the id of the job that it names, if it does.
std::string follow_log(File& log) {
  constexpr Str kAnnouncement = "Running job: ";
  std::string job_id;
  std::string line;
  for (char byte = 0; log.read({&byte, 1}) == 1;) {
    if (byte != '\n') {
      line += byte;
      continue;
    }
    if (const size_t at = line.find(kAnnouncement); at != Str::npos)
      job_id = line.substr(at + kAnnouncement.size());
    print_message(std::exchange(line, {}) + '\n');
  }
  print_message(line);
  return job_id;
}

int run_with_report(const Command& command, const std::string& where, const Arguments& arguments,
                    const CommandLine& own) {
  Session session(own, {}, begin_report(arguments));
  Subprocess client(command, {.errors = Streams::Pipe{}});
  const std::string job_id = follow_log(client.errors());
  if (const ExitStatus status = client.wait(); !status.succeeded()) return std::max(status.code, 1);
  const std::string headline = std::format("{} in {} on {}", job_id.empty() ? "one job" : job_id,
                                           session.stop_clock(), where);
  add_history(job_id, arguments, own.settings, *session.report());
  session.finish(headline);
  return 0;
}

}  // namespace

int run_on_hadoop(const Arguments& arguments, const CommandLine& own) {
  for (const char* names : {"-j,--threads", "--memory", "--temp", "--overwrite"}) {
    if (own.given.at(names).empty()) continue;
    fail<UsageError>("{} is for a job on this machine; Hadoop Streaming has no such option",
                     Str(names).substr(0, Str(names).find(',')));
  }
  const Hadoop hadoop = find_hadoop();
  std::vector<std::string> words = arguments.hadoop_words();
  words.insert(words.begin(), {"jar", find_streaming_jar(hadoop)});
  if (!own.quiet) std::println(stderr, "Using {}.", hadoop.description);
  if (own.settings.report.empty()) become(hadoop.command(words));
  return run_with_report(hadoop.command(words), hadoop.description, arguments, own);
}

}  // namespace quern::streaming
