#pragma once

#include <quern/job.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plan/settings.h"

namespace quern {

// Something that a job function asks of the command line.
struct Parameter {
  enum class Kind : uint8_t { argument, inputs, flag, option };

  Kind kind;
  std::string names;
  std::string help;
  std::string value_name;  // "N", "TEXT", or the choices
  std::string fallback;
};

// By the names of the parameter: what the user gave, if anything. A flag gives "true".
using GivenWords = std::map<std::string, std::vector<std::string>>;

struct CommandLine {
  Settings settings;
  bool on_hadoop = false;
  std::optional<uint64_t> top;
  bool quiet = false;
  bool check = false;
  GivenWords given;
};

// Nothing if the user only asked for help, which has then been printed. Throws UsageError.
std::optional<CommandLine> parse_command_line(int argc, const char* const* argv,
                                              const Program& program,
                                              const std::vector<Parameter>& parameters);

// The same for a command that is not a job, and so has no common options.
std::optional<GivenWords> parse_parameters(int argc, const char* const* argv,
                                           const Program& program,
                                           const std::vector<Parameter>& parameters);

}  // namespace quern
