#pragma once

#include "exec/settings.h"
#include "input/bad_records.h"
#include "plan/plan.h"
#include "runtime/monitor.h"
#include "shuffle/shuffle.h"
#include "storage/local_storage.h"

namespace quern {

// What all parts of a local run share.
struct LocalContext {
  const Plan& plan;
  const Settings& settings;
  const LocalStorage& storage;
  const BadRecords& bad_records;
  Monitor& monitor;
  Workspace& workspace;
};

}  // namespace quern
