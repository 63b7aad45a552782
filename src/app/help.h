#pragma once

#include <quern/job.h>

#include "api/parser.h"

namespace quern {

// As parse_words, but gives nothing if the user only asked for help, which has then been printed.
// So that it fits a screen, the `common` options are described only by --help-all.
std::optional<GivenWords> parse_parameters(int argc, const char* const* argv,
                                           const Program& program, std::vector<Parameter> own,
                                           const std::vector<Parameter>& common = {});

}  // namespace quern
