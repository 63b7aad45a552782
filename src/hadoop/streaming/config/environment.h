#pragma once

#include <filesystem>

#include "hadoop/streaming/config/container_variables.h"
#include "hadoop/streaming/config/job_spec.h"

namespace quern::streaming {

struct TaskId {
  const Split* split;  // null for a reduce task
  size_t number;
  uint64_t attempt = 0;
};

// The variables that Hadoop adds to a script's environment.
class Environment {
 public:
  Environment(const JobSpec& job, size_t maps);

  // "attempt_local123_0001_m_000000_0".
  std::string attempt_name(const TaskId& task) const;

  Variables of(const TaskId& task, const std::filesystem::path& folder,
               const std::filesystem::path& output_folder) const;

 private:
  std::string task_suffix(const TaskId& task) const;

  const JobSpec& job_;
  std::string job_number_;
  Variables common_;
};

}  // namespace quern::streaming
