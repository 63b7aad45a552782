#pragma once

#include "exec/settings.h"
#include "hadoop/streaming/config/arguments.h"
#include "report/report.h"

namespace quern::streaming {

// Adds what Hadoop knows of a job that has succeeded: its tasks, its counters and its first rows.
// `job_id` may be empty.
void add_history(const std::string& job_id, const Arguments& arguments, const Settings& settings,
                 Report& report);

}  // namespace quern::streaming
