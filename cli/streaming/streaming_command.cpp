#include "streaming/streaming_command.h"

#include <print>

#include "app/exit_status.h"
#include "hadoop/streaming/scripts/watchdog.h"
#include "jar_path.h"
#include "streaming/streaming.h"

namespace quern {
namespace {

constexpr const char* kName = "quern streaming";

// Hadoop's exit statuses.
constexpr int kFailed = 1;
constexpr int kRefused = 5;

constexpr std::string_view kHelp =
    R"(Run a Hadoop Streaming job on this machine, with the arguments of Hadoop's jar
Usage:   quern streaming [GENERIC OPTIONS] -input PATH... -output DIR [OPTIONS]
Example: quern streaming -input books -output counts -mapper cat -reducer wc

Generic options, which come first:
  -D KEY=VALUE          Set a property; repeatable
  -files A,B#NAME       Files or folders that tasks see in their working folder

Streaming options:
  -input PATH...        Files, folders or globs; repeatable
  -output DIR           Must not exist
  -mapper COMMAND       No shell reads it: for a pipe, write 'sh -c "a | b"'
  -combiner COMMAND     Runs on each mapper's sorted output
  -reducer COMMAND      Or aggregate, or NONE
  -numReduceTasks N     How many part files and reducers; 1 by default
  -cmdenv NAME=VALUE    Set a variable for the commands; repeatable
)";

constexpr std::string_view kPointer = R"(
--help-all describes the other options, and quern's own:
  -j N  --memory SIZE  --temp DIR  --overwrite  --on local|hadoop
  --report FILE.html  --check  -q
)";

constexpr std::string_view kMoreHelp =
    R"(  -partitioner CLASS    org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner
  -inputformat CLASS    KeyValueTextInputFormat, or NLineInputFormat or
                        CombineTextInputFormat in org.apache.hadoop.mapred.lib
  -outputformat CLASS   TextOutputFormat or NullOutputFormat, with the package
  -io text|keyonlytext  Whether a line has a value
  -lazyOutput           No part file for a task without output
  -verbose              Print the properties

More generic options:
  -conf FILE.xml        Read properties
  -archives A.tgz#NAME  As -files, but unpacked

quern's options, anywhere:
  -j, --threads N       Tasks at a time; by default, one for each core
  --memory SIZE         For sorting; by default, half of what there is
  --temp DIR            For the tasks' folders, and data that does not fit
  --overwrite           Replace an earlier result once the new one is complete
  --on local|hadoop     Hand the job to Hadoop's own streaming jar
  --report FILE.html    Write a page about the run
  --check               Write nothing; test that the result is the same with
                        other splits, and however often the combiner runs
  -q, --quiet           No progress, status or summary

Exit status: 0 done, 1 wrong usage or a failed job, 5 a missing input or an
output that exists.
)";

int run_streaming(std::span<const char* const> words) {
  if (words.size() == 2 && std::string_view(words[0]) == streaming::Watchdog::kOption) {
    streaming::Watchdog::keep_watch(words[1]);
    return 0;
  }
  const streaming::Arguments arguments(words);
  const bool in_full = arguments.has("-help-all") || arguments.has("-info");
  if (in_full || arguments.has("-help") || arguments.has("-h")) {
    std::print("{}{}", kHelp, in_full ? kMoreHelp : kPointer);
    return 0;
  }
  std::vector<const char*> own_words{kName};
  for (const std::string& word : arguments.own_words()) own_words.push_back(word.c_str());
  auto own = parse_command_line(static_cast<int>(own_words.size()), own_words.data(), {kName}, {});
  if (!own) return 0;
  own->settings.jar = jar_of_command();
  if (own->on_hadoop) return streaming::run_on_hadoop(arguments, *own);
  try {
    streaming::run_locally(arguments, *own);
    return 0;
  } catch (const streaming::Refusal& refusal) {
    std::println(stderr, "{}: {}", kName, refusal.what());
    return kRefused;
  }
}

}  // namespace

int streaming_command(int argc, char** argv) {
  const int status = exit_status_of(kName, [&] { return run_streaming({argv + 1, argv + argc}); });
  return status == 0 || status == kRefused ? status : kFailed;
}

}  // namespace quern
