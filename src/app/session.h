#pragma once

#include <optional>

#include "app/command_line.h"
#include "report/report_file.h"
#include "runtime/monitor.h"

namespace quern {

// What the shell puts around a run of any kind of job: its progress, its report and its summary.
class Session {
 public:
  // It refuses a report that cannot be written, so make it before any work is done. `output` is
  // where the job's result goes, if anywhere.
  Session(const CommandLine& line, const std::string& output, Report report);

  Monitor& monitor() { return monitor_; }
  // Null unless one is wanted.
  Report* report() { return file_ ? &report_ : nullptr; }

  // Returns how long the run has taken, for the headline.
  std::string stop_clock();

  // Writes the report and prints the summary. Each line of `details` has its end.
  void finish(const std::string& headline, const std::string& details = {});

 private:
  bool is_quiet_;
  Report report_;
  std::optional<ReportFile> file_;
  Monitor monitor_;
};

}  // namespace quern
