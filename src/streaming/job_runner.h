#pragma once

#include "streaming/job_spec.h"

namespace quern::streaming {

struct JobReport {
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
};

// Runs the tasks, as many at a time as the workspace has workers, and leaves their output in the
// draft. The first task that fails for good stops the others. Needs a Supervisor.
JobReport run_tasks(const JobContext& context);

}  // namespace quern::streaming
