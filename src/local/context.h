#pragma once

#include "base/monitor.h"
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
  Monitor& monitor;
  Workspace& workspace;
};

}  // namespace quern
