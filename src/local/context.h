#pragma once

#include "base/progress.h"
#include "plan/bad_records.h"
#include "plan/plan.h"
#include "plan/settings.h"
#include "shuffle/shuffle.h"

namespace quern {

// What all parts of a local run share.
struct LocalContext {
  const Plan& plan;
  const Settings& settings;
  const BadRecords& bad_records;
  Progress& progress;
  Workspace& workspace;
};

}  // namespace quern
