#include "streaming_command.h"

#include <fmt/core.h>

#include "api/exit_status.h"
#include "streaming/streaming.h"

namespace quern {
namespace {

constexpr const char* kName = "quern streaming";

// Hadoop's exit statuses.
constexpr int kFailed = 1;
constexpr int kRefused = 5;

constexpr std::string_view kHelp =
    R"(Run a Hadoop Streaming job on this machine, with the arguments of `hadoop jar hadoop-streaming.jar`.
Usage: quern streaming [GENERIC OPTIONS] -input PATH... -output DIR [OPTIONS]

Generic options, which come first:
  -D KEY=VALUE             Set a property; repeatable
  -conf FILE.xml           Read properties
  -files A,B#NAME          Files or folders that tasks see in their working folder
  -archives A.tgz#NAME     The same, unpacked

Streaming options:
  -input PATH...           Files, folders or globs; repeatable
  -output DIR              Must not exist
  -mapper COMMAND          No shell reads it: for a pipe, write 'sh -c "a | b"'
  -combiner COMMAND
  -reducer COMMAND         Or aggregate, or NONE
  -numReduceTasks N        How many part files, and reducers at a time; 1 by default
  -partitioner CLASS       org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner
  -inputformat CLASS       KeyValueTextInputFormat, or NLineInputFormat or CombineTextInputFormat
                           in org.apache.hadoop.mapred.lib
  -outputformat CLASS
  -cmdenv NAME=VALUE       Set a variable for the commands; repeatable
  -io text|keyonlytext
  -lazyOutput              No part file for a task without output
  -verbose                 Print the properties

quern's options, anywhere:
  -j, --threads N          Tasks at a time; by default, one for each core
  --memory SIZE            For sorting, such as 256M; by default, half of what there is
  --temp DIR               Where the tasks' folders go, and data that does not fit in memory
  --overwrite              Replace an earlier result once the new one is complete
  --check                  Write nothing; test that the result is the same with other splits, and
                           however often the combiner runs
  --on local|hadoop        Hand the job to Hadoop's own streaming jar
  -q, --quiet              No progress, status or summary

Exit status: 0 done, 1 wrong usage or a failed job, 5 a missing input or an output that exists.
)";

int run_streaming(std::span<const char* const> words) {
  const streaming::Arguments arguments(words);
  if (arguments.has("-help") || arguments.has("-h") || arguments.has("-info")) {
    fmt::print("{}", kHelp);
    return 0;
  }
  std::vector<const char*> own_words{kName};
  for (const std::string& word : arguments.own_words()) own_words.push_back(word.c_str());
  const auto own =
      parse_command_line(static_cast<int>(own_words.size()), own_words.data(), {kName}, {});
  if (!own) return 0;
  if (own->on_hadoop) streaming::run_on_hadoop(arguments, *own);
  try {
    streaming::run_locally(arguments, *own);
    return 0;
  } catch (const streaming::Refusal& refusal) {
    fmt::print(stderr, "{}: {}\n", kName, refusal.what());
    return kRefused;
  }
}

}  // namespace

int streaming_command(int argc, char** argv) {
  const int status = exit_status_of(kName, [&] { return run_streaming({argv + 1, argv + argc}); });
  return status == 0 || status == kRefused ? status : kFailed;
}

}  // namespace quern
