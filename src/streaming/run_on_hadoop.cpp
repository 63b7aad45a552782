#include <filesystem>

#include "base/fail.h"
#include "cluster/hadoop.h"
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

}  // namespace

void run_on_hadoop(const Arguments& arguments, const CommandLine& own) {
  for (const char* names : {"-j,--threads", "--memory", "--temp", "--overwrite"}) {
    if (own.given.at(names).empty()) continue;
    fail<UsageError>("{} is for a job on this machine; Hadoop Streaming has no such option",
                     Str(names).substr(0, Str(names).find(',')));
  }
  const Hadoop hadoop = find_hadoop();
  std::vector<std::string> words = arguments.hadoop_words();
  words.insert(words.begin(), {"jar", find_streaming_jar(hadoop)});
  if (!own.quiet) fmt::print(stderr, "Using {}.\n", hadoop.description);
  become(hadoop.command(words));
}

}  // namespace quern::streaming
