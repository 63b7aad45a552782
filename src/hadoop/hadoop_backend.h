#pragma once

#include "base/monitor.h"
#include "plan/backend.h"
#include "plan/planner.h"
#include "plan/settings.h"

namespace quern {

// Plans the job and runs it on Hadoop. Its tasks run this program again, with the same arguments.
RunTotals run_on_hadoop(const Settings& settings, const Planner& planner, Monitor& monitor);

}  // namespace quern
