#include "app/session.h"

#include <format>

#include "base/units.h"

namespace quern {

Session::Session(const CommandLine& line, const std::string& output, Report report)
    : is_quiet_(line.quiet),
      report_(std::move(report)),
      monitor_(!line.quiet, !line.settings.report.empty()) {
  if (!line.settings.report.empty()) file_.emplace(line.settings.report, output);
  report_.program = line.settings.name;
  report_.begin = microseconds_now();
}

std::string Session::stop_clock() {
  report_.end = std::max(microseconds_now(), report_.begin);
  return format_duration(report_.end - report_.begin);
}

void Session::finish(const std::string& headline, const std::string& details) {
  if (file_) {
    report_.summary = headline;
    report_.stages.append_range(monitor_.timeline.stages());
    file_->write(report_);
  }
  if (!is_quiet_) print_message(std::format("{}: {}\n{}", report_.program, headline, details));
}

}  // namespace quern
