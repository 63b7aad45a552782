#pragma once

#include <memory>

#include "hadoop/backend/task_context.h"

namespace quern {

// Where a task's runs go.
class RunOutlet {
 public:
  virtual ~RunOutlet() = default;
  virtual void add(TaggedRun tagged) = 0;
  virtual void close() = 0;
};

// Into a file for a later job, with samples of their labels in the task's report.
std::unique_ptr<RunOutlet> store_runs(TaskContext& task, Arrangement arrangement);

// Through Hadoop's shuffle, each block to the reducers that need it.
std::unique_ptr<RunOutlet> shuffle_runs(TaskContext& task, Arrangement arrangement);

}  // namespace quern
