#pragma once

#include <string>

#include "base/monitor.h"
#include "plan/planner.h"
#include "plan/settings.h"

namespace quern {

// Runs the job on this machine in several ways. Throws an Error at the first result that differs,
// and else returns a verdict for the user.
std::string check_job(const Settings& given, const Planner& planner, Monitor& monitor);

}  // namespace quern
