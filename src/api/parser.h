#pragma once

#include <quern/job.h>

#include <map>
#include <optional>

#include "api/parameter.h"

namespace quern {

// By the names of the parameter: what the user gave, if anything. A flag gives "true".
using GivenWords = std::map<std::string, std::vector<std::string>>;

// Sorts the words of a command line; option_values.h checks their values. Gives nothing if the user
// only asked for help, which has then been printed. Throws UsageError.
std::optional<GivenWords> parse_parameters(int argc, const char* const* argv,
                                           const Program& program, std::vector<Parameter> own,
                                           const std::vector<Parameter>& common = {});

}  // namespace quern
