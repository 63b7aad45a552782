#include "streaming/job_report.h"

#include "base/ascii.h"
#include "base/join.h"
#include "base/units.h"
#include "codecs/decompress.h"
#include "report/page_text.h"

namespace quern::streaming {

Report begin_report(const Arguments& arguments) {
  Report report{.arguments = arguments.hadoop_words()};
  std::ranges::copy(arguments.own_words(), std::back_inserter(report.arguments));
  const auto add = [&](const char* title, const std::string& note) {
    report.plan.push_back({title, without_secrets(note)});
    if (report.plan.size() > 1) report.plan.back().inputs = {report.plan.size() - 2};
  };
  add("input", join(arguments.all("-input"), " "));
  add("map", arguments.first("-mapper").value_or("identity"));
  const std::string reducer = arguments.first("-reducer").value_or("identity");
  if (reducer != "NONE" && arguments.first("-numReduceTasks") != "0") {
    if (const auto combiner = arguments.first("-combiner")) add("combine", *combiner);
    add("sort and reduce", reducer);
  }
  add("output", arguments.first("-output").value_or(""));
  return report;
}

void add_rows(std::unique_ptr<ByteStream> stored, const std::string& path, Report& report) {
  constexpr size_t kKeptBytes = 8 * Report::kLongestCell;  // of a line
  const auto text = decompress(std::move(stored), path);
  std::string piece(64 * kKiB, '\0');
  std::string line;
  for (size_t size = 0; wants_rows(report) && (size = text->read(piece)) > 0;) {
    for (Str rest(piece.data(), size); !rest.empty() && wants_rows(report);) {
      const bool ends = rest.contains('\n');
      line += ascii::take_until(rest, '\n').substr(0, kKeptBytes - line.size());
      if (!ends) break;
      Str value = line;
      const Str key = ascii::take_until(value, '\t');
      report.first_rows.push_back({std::string(key), std::string(value)});
      line.clear();
    }
  }
  report.columns = {"key", "value"};
}

}  // namespace quern::streaming
