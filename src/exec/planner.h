#pragma once

#include <functional>
#include <memory>

#include "input/bad_records.h"
#include "plan/plan.h"

namespace quern {

// How a job function's paths become files. Each back end has its own way.
struct JobFiles {
  std::function<FileList(const std::vector<std::string>& paths)> list;
  // The stored bytes of a side file.
  std::function<std::string(const InputFile&)> read;
};

// Runs the job function, and returns its finished plan.
using Planner = std::function<std::shared_ptr<const Plan>(JobFiles, const BadRecords&)>;

}  // namespace quern
