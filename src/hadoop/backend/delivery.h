#pragma once

#include <memory>
#include <string>

#include "exec/settings.h"
#include "hadoop/backend/driver.h"
#include "plan/plan.h"
#include "runtime/progress.h"

namespace quern {

// Gets the part files of the last jobs to where the user wants the results.
class Delivery {
 public:
  virtual ~Delivery() = default;

  // What one of those jobs has left in its folder: the first `written` parts. Any others, up to
  // `wanted`, are empty.
  struct Parts {
    const Output& output;
    std::string folder;
    size_t written;
    size_t wanted;
  };

  // Where the job should write; empty for anywhere.
  virtual std::string job_folder(const Output& output) const = 0;

  virtual void deliver(std::span<const Parts> results) = 0;
};

// Refuses an output that is in the way, so call it before any work is done. `run_id` is unique.
std::unique_ptr<Delivery> prepare_delivery(Driver& driver, const Plan& plan,
                                           const Settings& settings, const std::string& run_id,
                                           Progress& progress);

}  // namespace quern
