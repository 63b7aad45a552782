#pragma once

#include <string>

#include "exec/backend.h"
#include "report/report.h"
#include "runtime/timeline.h"

// What is told of a job's run once it has ended.

namespace quern {

// "2 files, 8.3 kB -> 120 rows in 0.004 s on 2 threads".
std::string headline(const RunTotals& totals, const std::string& duration);

// The lines below that, each with its end.
std::string summary_details(const RunTotals& totals);

// "2 files, 8.3 kB", for the documents from `first` up to `end`.
std::string describe_documents(const FileList& documents, size_t first, size_t end);

// Fills in the plan, the counters, the keys, the rows and the charts.
void describe_run(const RunTotals& totals, Report& report);

}  // namespace quern
