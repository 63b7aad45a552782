#pragma once

#include "exec/backend.h"
#include "exec/planner.h"
#include "exec/settings.h"
#include "runtime/monitor.h"

namespace quern {

// Plans the job and runs it on the threads of this process.
RunTotals run_locally(const Settings& settings, const Planner& planner, Monitor& monitor);

}  // namespace quern
