#pragma once

#include "app/help.h"
#include "exec/settings.h"

namespace quern {

struct CommandLine {
  Settings settings;
  bool on_hadoop = false;
  bool quiet = false;
  bool check = false;
  GivenWords given;
};

// A job's own parameters, and the options that every job has.
std::vector<Parameter> with_common_options(std::vector<Parameter> own);

// As parse_parameters, with the options that every job has. A job's own parameter takes the place
// of one of those that has its name.
std::optional<CommandLine> parse_command_line(int argc, const char* const* argv,
                                              const Program& program,
                                              const std::vector<Parameter>& parameters);

}  // namespace quern
