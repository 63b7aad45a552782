#include "report/report_file.h"

#include <algorithm>

#include "base/fail.h"
#include "storage/input_files.h"

namespace quern {
namespace {

namespace fs = std::filesystem;

bool is_report_or_empty(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  std::string head(kReportSignature.size(), '\0');
  return File::open(path).read(head) == 0 || head == kReportSignature;
}

bool check_report(const fs::path& destination) {
  if (!fs::exists(fs::symlink_status(destination))) return false;
  if (is_report_or_empty(destination)) return true;
  fail("will not replace {}: it is not a report of quern's; give --report another name",
       destination.string());
}

std::string usable_path(const std::string& path, const std::string& output) {
  if (is_remote(path) || path == "-" || path.ends_with('/')) {
    fail<UsageError>("--report takes the name of a file on this machine, not '{}'", path);
  }
  const auto full = [](const std::string& name) {
    return (fs::weakly_canonical(fs::absolute(name)) / "").string();
  };
  if (!output.empty() && !is_remote(output) && full(path).starts_with(full(output))) {
    fail<UsageError>("{} holds the result alone; put the report beside it", output);
  }
  return path;
}

}  // namespace

ReportFile::ReportFile(const std::string& path, const std::string& output)
    : draft_(usable_path(path, output), check_report) {}

void ReportFile::write(const Report& report) {
  File::create(draft_.path()).write(html_of(report));
  draft_.commit();
}

}  // namespace quern
