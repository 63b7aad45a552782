#pragma once

#include <memory>
#include <string>

#include "base/progress.h"
#include "hadoop/driver.h"
#include "plan/plan.h"
#include "plan/settings.h"

namespace quern {

// Gets the part files of the last job to where the user wants the result.
class Delivery {
 public:
  virtual ~Delivery() = default;

  // Where that job should write; empty for anywhere.
  virtual std::string job_folder() const = 0;

  // The job wrote the first `written` parts. Any others, up to `wanted`, are empty.
  virtual void deliver(const std::string& folder, size_t written, size_t wanted) = 0;
};

// Refuses an output that is in the way, so call it before any work is done. `run_id` is unique.
std::unique_ptr<Delivery> prepare_delivery(Driver& driver, const Plan& plan,
                                           const Settings& settings, const std::string& run_id,
                                           Progress& progress);

}  // namespace quern
