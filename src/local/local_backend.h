#pragma once

#include "base/monitor.h"
#include "plan/backend.h"
#include "plan/planner.h"
#include "plan/settings.h"

namespace quern {

// Plans the job and runs it on the threads of this process.
RunTotals run_locally(const Settings& settings, const Planner& planner, Monitor& monitor);

}  // namespace quern
