#pragma once

#include <string>

#include "exec/planner.h"
#include "exec/settings.h"
#include "runtime/monitor.h"

namespace quern {

// Runs the job on this machine in several ways. Throws an Error at the first result that differs,
// and else returns a verdict for the user.
std::string check_job(const Settings& given, const Planner& planner, Monitor& monitor);

}  // namespace quern
