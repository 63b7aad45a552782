#pragma once

#include "api/parser.h"
#include "formats/fields.h"
#include "plan/settings.h"

namespace quern {

struct CommandLine {
  Settings settings;
  bool on_hadoop = false;
  std::optional<uint64_t> top;
  Quotes quotes = Quotes::unstated;
  bool quiet = false;
  bool check = false;
  GivenWords given;
};

// As parse_parameters, with the options that every job has. A job's own parameter takes the place
// of one of those that has its name.
std::optional<CommandLine> parse_command_line(int argc, const char* const* argv,
                                              const Program& program,
                                              const std::vector<Parameter>& parameters);

}  // namespace quern
