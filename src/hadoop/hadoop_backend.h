#pragma once

#include "base/progress.h"
#include "plan/backend.h"
#include "plan/planner.h"
#include "plan/settings.h"

namespace quern {

// Plans the job and runs it on Hadoop. Its tasks run this program again, with the same arguments.
RunReport run_on_hadoop(const Settings& settings, const Planner& planner, Progress& progress);

}  // namespace quern
