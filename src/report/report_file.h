#pragma once

#include "os/draft.h"
#include "report/report.h"

namespace quern {

// Where a report goes. It replaces an earlier report, and no other file.
class ReportFile {
 public:
  // Refuses a path that cannot be used, so make it before any work is done. `output` is where the
  // job's result goes, if anywhere.
  ReportFile(const std::string& path, const std::string& output);

  void write(const Report& report);

 private:
  Draft draft_;
};

}  // namespace quern
