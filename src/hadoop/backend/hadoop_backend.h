#pragma once

#include "exec/backend.h"
#include "exec/planner.h"
#include "exec/settings.h"
#include "runtime/monitor.h"

namespace quern {

// Plans the job and runs it on Hadoop. Its tasks run this program again, with the same arguments.
RunTotals run_on_hadoop(const Settings& settings, const Planner& planner, Monitor& monitor);

}  // namespace quern
