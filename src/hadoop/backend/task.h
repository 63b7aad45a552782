#pragma once

#include "exec/planner.h"
#include "exec/settings.h"

namespace quern {

// Whether Hadoop started this process, as a task of the job that its command line names.
bool is_hadoop_task();

// Runs that task, and returns the exit status.
int run_hadoop_task(const Settings& settings, const Planner& planner);

}  // namespace quern
