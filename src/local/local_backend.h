#pragma once

#include "base/progress.h"
#include "plan/backend.h"
#include "plan/bad_records.h"
#include "plan/settings.h"

namespace quern {

// Runs a finished plan on the threads of this process.
RunReport run_locally(const Plan& plan, const Settings& settings, const BadRecords& bad_records,
                      Progress& progress);

}  // namespace quern
