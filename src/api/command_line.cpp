#include "api/command_line.h"

#include <algorithm>
#include <filesystem>

#include "api/option_values.h"
#include "base/fail.h"
#include "base/units.h"
#include "hadoop/task.h"
#include "io/result_folder.h"
#include "io/subprocess.h"
#include "io/transcode.h"

namespace quern {
namespace {

using Kind = Parameter::Kind;

constexpr unsigned kMostThreads = 1024;
constexpr size_t kLeastMemory = kMiB;

std::string default_temp_folder() {
  const std::string folder = environment_variable("TMPDIR");
  return folder.empty() ? "/var/tmp" : folder;  // /tmp is often in memory
}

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
       [](Line& line, Value value) { line.top = value.count(0, UINT64_MAX); }},
      {{Kind::option, "--include", "In folders, read only such file names; repeatable", "GLOB"},
       [](Line& line, Value value) { line.settings.filter.include.push_back(value.text); }},
      {{Kind::option, "--encoding", "The input's encoding, if it is not UTF-8", "NAME"},
       [](Line& line, Value value) { line.settings.encoding = canonical_encoding(value.text); }},
      {{Kind::option, "--quotes", "How delimited rows write quotes, if that is in doubt",
        "none|double|backslash"},
       [](Line& line, Value value) {
         line.quotes = static_cast<Quotes>(value.choice({"none", "double", "backslash"}));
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

}  // namespace

std::optional<CommandLine> parse_command_line(int argc, const char* const* argv,
                                              const Program& program,
                                              const std::vector<Parameter>& parameters) {
  std::vector<CommonOption> common = common_options();
  for (const Parameter& own : parameters) {
    const std::vector<std::string> taken = own.each_name();
    std::erase_if(common, [&](const CommonOption& option) {
      const std::vector<std::string> names = option.parameter.each_name();
      return std::ranges::find_first_of(names, taken) != names.end();
    });
  }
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
  if (settings.temp_folder.empty()) {
    settings.temp_folder = default_temp_folder();
  } else if (!is_hadoop_task() && !std::filesystem::is_directory(settings.temp_folder)) {
    fail<UsageError>("--temp takes a folder that exists, not '{}'", settings.temp_folder);
  }
  if (settings.format == Format::sqlite &&
      (settings.output.empty() || is_remote(settings.output))) {
    fail<UsageError>("--format sqlite needs -o with the name of a file on this machine");
  }
  if (line.check && line.on_hadoop)
    fail<UsageError>("--check runs on this machine; leave out --on hadoop");
  if (line.check && !settings.report.empty())
    fail<UsageError>("--check writes nothing; leave out --report");
  settings.name = program.name;
  settings.filter.report = settings.report;
  settings.filter.output = settings.output;
  return line;
}

}  // namespace quern
