#pragma once

#include <quern/job.h>

#include "api/parameter.h"

namespace quern {

// The text of --help. So that it fits a screen, the common options are described only `in_full`.
std::string help_text(const Program& program, const std::vector<Parameter>& own,
                      const std::vector<Parameter>& common, bool in_full);

}  // namespace quern
