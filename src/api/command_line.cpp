#include "api/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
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

// CLI11 only sorts the words; their values are checked by option_values.h, as a job's own are.
class Parser {
 public:
  explicit Parser(const Program& program) : app_(program.summary, program.name) {
    app_.get_formatter()->column_width(32);
  }

  void add(const Parameter& parameter, const std::string& group) {
    std::vector<std::string>& words = given[parameter.names];
    CLI::Option* option = parameter.kind == Kind::flag
                              ? app_.add_flag(parameter.names, words, parameter.help)
                              : app_.add_option(parameter.names, words, parameter.help);
    option->type_name(parameter.value_name)->default_str(parameter.fallback)->group(group);
    if (parameter.kind == Kind::flag) return;
    // Otherwise CLI11 takes a word in brackets, such as a pattern, for a list.
    option->allow_extra_args(false)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    option->expected(1);
    if (parameter.kind == Kind::inputs) inputs_ = option;
    if (parameter.kind != Kind::option) option->required();
  }

  // False after --help.
  bool parse(int argc, const char* const* argv) {
    try {
      if (inputs_ != nullptr) inputs_->expected(argc);  // it takes words until it has this many
      app_.parse(argc, argv);
      return true;
    } catch (const CLI::CallForHelp&) {
      if (inputs_ != nullptr) inputs_->expected(1, -1);
      fmt::print("{}", app_.help());
      return false;
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
  }

  GivenWords given;

 private:
  CLI::App app_;
  CLI::Option* inputs_ = nullptr;
};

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
       [](Line& line, Value value) { line.settings.output = value.path(); }},
      {{Kind::flag, "--overwrite", "Replace an earlier result once the new one is complete"},
       [](Line& line, Value value) { line.settings.overwrite = value.flag(); }},
      {{Kind::option, "--reducers", "How many part files to write", "N"},
       [](Line& line, Value value) { line.settings.parts = value.count(1, kMostParts); }},
      {{Kind::option, "--format", "", "tsv|jsonl|sexp|sqlite"},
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
      {{Kind::flag, "--check",
        "Write nothing; test that the result is the same however the job is cut up"},
       [](Line& line, Value value) { line.check = value.flag(); }},
      {{Kind::flag, "-q,--quiet", "No progress and no summary"},
       [](Line& line, Value value) { line.quiet = value.flag(); }},
  };
}

}  // namespace

std::optional<GivenWords> parse_parameters(int argc, const char* const* argv,
                                           const Program& program,
                                           const std::vector<Parameter>& parameters) {
  Parser parser(program);
  for (const Parameter& parameter : parameters) parser.add(parameter, "Options");
  return parser.parse(argc, argv) ? std::optional(std::move(parser.given)) : std::nullopt;
}

std::optional<CommandLine> parse_command_line(int argc, const char* const* argv,
                                              const Program& program,
                                              const std::vector<Parameter>& parameters) {
  Parser parser(program);
  const std::vector<CommonOption> common = common_options();
  try {
    for (const Kind kind : {Kind::argument, Kind::inputs, Kind::flag, Kind::option}) {
      for (const Parameter& parameter : parameters) {
        if (parameter.kind == kind) parser.add(parameter, "Options");
      }
    }
    for (const CommonOption& option : common) parser.add(option.parameter, "Common options");
  } catch (const CLI::ConstructionError& error) {
    fail("the job has a parameter whose name cannot be used: {}", error.what());
  }
  if (!parser.parse(argc, argv)) return std::nullopt;

  CommandLine line{.given = std::move(parser.given)};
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
  settings.name = program.name;
  settings.filter.output = settings.output;
  return line;
}

}  // namespace quern
