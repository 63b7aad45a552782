#include "app/summary.h"

#include <format>

#include "base/join.h"
#include "base/units.h"

namespace quern {

std::string describe_documents(const FileList& documents, size_t first, size_t end) {
  uint64_t bytes = 0;
  bool size_is_known = true;
  for (size_t i = first; i < end; ++i) {
    bytes += documents.size_of(i);
    size_is_known &= !documents.is_pipe(i);
  }
  return format_count(end - first, "file") + (size_is_known ? ", " + format_size(bytes) : "");
}

std::string headline(const RunTotals& totals, const std::string& duration) {
  const FileList& documents = totals.plan->documents;
  return std::format("{} -> {} in {} on {}", describe_documents(documents, 0, documents.size()),
                     format_count(totals.rows, "row"), duration, totals.where);
}

std::string summary_details(const RunTotals& totals) {
  std::string lines;
  if (totals.rounds.count > 0)
    lines += std::format("  rounds: {}\n", format_count(totals.rounds.count));
  if (!totals.rounds.sizes.empty()) {
    lines += std::format("  new in each round: {}\n", join(totals.rounds.sizes, " "));
  }
  if (totals.spilled_bytes > 0) {
    lines += std::format("  spilled to disk: {}\n", format_size(totals.spilled_bytes));
  }
  for (const auto& [name, counter] : totals.plan->counters) {
    if (counter.total() > 0)
      lines += std::format("  {}: {}\n", name, format_count(counter.total()));
  }
  return lines;
}

}  // namespace quern
