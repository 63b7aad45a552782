#pragma once

#include "hadoop/streaming/config/arguments.h"
#include "report/report.h"
#include "storage/byte_stream.h"

// What the reports of a job on this machine and of one on Hadoop share.

namespace quern::streaming {

// With the command line and the plan.
Report begin_report(const Arguments& arguments);

// Whether the report has room for the lines of another part file.
inline bool wants_rows(const Report& report) {
  return report.first_rows.size() < Report::kShownRows;
}

// Adds the first lines of a part file, which may be compressed.
void add_rows(std::unique_ptr<ByteStream> stored, const std::string& path, Report& report);

}  // namespace quern::streaming
