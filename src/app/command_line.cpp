#include "app/command_line.h"

#include <algorithm>
#include <filesystem>

#include "base/fail.h"
#include "base/option_values.h"
#include "base/units.h"
#include "hadoop/backend/task.h"
#include "output/result_folder.h"
#include "runtime/progress.h"

namespace quern {
namespace {

using Kind = Parameter::Kind;

struct CommonOption {
  Parameter parameter;
  void (*apply)(CommandLine& line, const OptionValue& value);
};

std::vector<CommonOption> common_options() {
  using Line = CommandLine;
  using Value = const OptionValue&;
  return {
      {{Kind::option, "-o,--output", "A new folder of parts, or the file for sqlite", "PATH"},
       [](Line& line, Value value) {
         line.settings.output = value.path() == "-" ? "" : value.path();
       }},
      {{Kind::flag, "--overwrite", "Replace an earlier result once the new one is complete"},
       [](Line& line, Value value) { line.settings.overwrite = value.flag(); }},
      {{Kind::option, "--reducers", "How many part files to write", "N"},
       [](Line& line, Value value) { line.settings.parts = value.count(1, kMostParts); }},
      {{Kind::option, "--format", "How the rows are written; tsv by default",
        "tsv|jsonl|sexp|sqlite"},
       [](Line& line, Value value) {
         line.settings.format =
             static_cast<Format>(value.choice({"tsv", "jsonl", "sexp", "sqlite"}));
       }},
      {{Kind::option, "--top", "Only the first N rows; 0 for all", "N"},
       [](Line& line, Value value) { line.settings.top = value.count(0, UINT64_MAX); }},
      {{Kind::option, "--include", "In folders, read only such file names; repeatable", "GLOB"},
       [](Line& line, Value value) { line.settings.include.push_back(value.text); }},
      {{Kind::option, "--encoding", "The input's encoding, if it is not UTF-8", "NAME"},
       [](Line& line, Value value) { line.settings.encoding = value.text; }},
      {{Kind::option, "--quotes", "How delimited rows write quotes, if that is in doubt",
        "none|double|backslash"},
       [](Line& line, Value value) {
         line.settings.quotes = static_cast<Quotes>(value.choice({"none", "double", "backslash"}));
       }},
      {{Kind::option, "--bad-records", "Stop at a bad line, or list it and go on", "fail|skip"},
       [](Line& line, Value value) {
         line.settings.skip_bad_records = value.choice({"fail", "skip"}) == 1;
       }},
      {{Kind::option, "--on", "Where the job runs; the result is the same", "local|hadoop"},
       [](Line& line, Value value) { line.on_hadoop = value.choice({"local", "hadoop"}) == 1; }},
      {{Kind::option, "-D", "Set a property of Hadoop's; repeatable", "KEY=VALUE"},
       [](Line& line, Value value) {
         auto [key, text] = value.assignment();
         line.settings.hadoop_properties[key] = std::move(text);
       }},
      {{Kind::option, "-j,--threads", "By default, one for each core", "N"},
       [](Line& line, Value value) {
         line.settings.threads = static_cast<unsigned>(value.count(1, kMostThreads));
       }},
      {{Kind::option, "--memory", "Such as 256M or 4G; by default, half of what there is", "SIZE"},
       [](Line& line, Value value) { line.settings.memory = value.size(kLeastMemory); }},
      {{Kind::option, "--temp", "Where data that does not fit in memory goes", "DIR"},
       [](Line& line, Value value) { line.settings.temp_folder = value.path(); }},
      {{Kind::option, "--split-size", "How much input a task gets at a time", "SIZE"},
       [](Line& line, Value value) { line.settings.split_size = value.size(1); }},
      {{Kind::option, "--report", "Write a page about the run", "FILE.html"},
       [](Line& line, Value value) { line.settings.report = value.path(); }},
      {{Kind::flag, "--check",
        "Write nothing; test that the result is the same however the job is cut up"},
       [](Line& line, Value value) { line.check = value.flag(); }},
      {{Kind::flag, "-q,--quiet", "No progress and no summary"},
       [](Line& line, Value value) { line.quiet = value.flag(); }},
  };
}

// Less any whose name one of the job's own parameters has.
std::vector<CommonOption> common_options_beside(const std::vector<Parameter>& parameters) {
  std::vector<CommonOption> common = common_options();
  for (const Parameter& own : parameters) {
    const std::vector<std::string> taken = own.each_name();
    std::erase_if(common, [&](const CommonOption& option) {
      const std::vector<std::string> names = option.parameter.each_name();
      return std::ranges::find_first_of(names, taken) != names.end();
    });
  }
  return common;
}

}  // namespace

std::vector<Parameter> with_common_options(std::vector<Parameter> own) {
  for (const CommonOption& option : common_options_beside(own)) own.push_back(option.parameter);
  return own;
}

std::optional<CommandLine> parse_command_line(int argc, const char* const* argv,
                                              const Program& program,
                                              const std::vector<Parameter>& parameters) {
  const std::vector<CommonOption> common = common_options_beside(parameters);
  std::vector<Parameter> common_parameters(common.size());
  std::ranges::transform(common, common_parameters.begin(), &CommonOption::parameter);
  auto given = parse_parameters(argc, argv, program, parameters, common_parameters);
  if (!given) return std::nullopt;

  CommandLine line{.given = std::move(*given)};
  Settings& settings = line.settings;
  for (const CommonOption& option : common) {
    for (const std::string& word : line.given[option.parameter.names]) {
      option.apply(line, {option.parameter.names, word});
    }
  }
  if (!settings.temp_folder.empty() && !is_hadoop_task() &&
      !std::filesystem::is_directory(settings.temp_folder)) {
    fail<UsageError>("--temp takes a folder that exists, not '{}'", settings.temp_folder);
  }
  settings.complete();
  if (line.check && line.on_hadoop)
    fail<UsageError>("--check runs on this machine; leave out --on hadoop");
  if (line.check && !settings.report.empty())
    fail<UsageError>("--check writes nothing; leave out --report");
  settings.name = program.name;
  settings.on_skipped = print_message;
  return line;
}

}  // namespace quern
