#pragma once

#include "hadoop/streaming/config/job_spec.h"
#include "runtime/monitor.h"

namespace quern::streaming {

struct JobTotals {
  uint64_t lines = 0;
  Counters counters;
};

// What a job needs that was made for it beforehand.
struct JobContext {
  const JobSpec& job;
  const std::vector<Split>& splits;
  const JobFolder& folder;
  std::filesystem::path draft;  // of the output folder; attempts write beside it
  Workspace& workspace;
  Console& console;
  Monitor& monitor;
  KeyCensus* census;  // of what the mappers give; may be null
};

// Runs the tasks, as many at a time as the workspace has workers, and leaves their output in the
// draft. The first task that fails for good stops the others. Needs a Supervisor.
JobTotals run_tasks(const JobContext& context);

}  // namespace quern::streaming
