#pragma once

#include "base/progress.h"
#include "plan/backend.h"
#include "plan/planner.h"
#include "plan/settings.h"

namespace quern {

// Plans the job and runs it on the threads of this process.
RunReport run_locally(const Settings& settings, const Planner& planner, Progress& progress);

}  // namespace quern
