#include "streaming/hadoop_history.h"

#include "base/ascii.h"
#include "base/units.h"
#include "hadoop/backend/driver.h"
#include "hadoop/backend/remote_files.h"
#include "streaming/job_report.h"

namespace quern::streaming {
namespace {

// See JobHistory.java.
void add_tasks_and_counters(const Channel::Message& history, Report& report) {
  report.stages = {{"map"}, {"reduce"}};
  for (size_t i = 0; i + 5 <= history.size(); i += 5) {
    const auto number = [&](size_t field) { return std::stoull(history[i + field]); };
    const std::string& kind = history[i];
    if (kind == "counter") {
      report.counters.push_back({history[i + 1], format_total(std::stoll(history[i + 4]))});
      continue;
    }
    StageLog& stage = report.stages[kind == "map" ? 0 : 1];
    stage.spans.push_back(
        {history[i + 1], 1000 * number(2), 1000 * std::max(number(2), number(3)), number(4)});
    if (kind == "reduce") stage.partitions.push_back(number(4));
  }
}

}  // namespace

void add_history(const std::string& job_id, const Arguments& arguments, const Settings& settings,
                 Report& report) {
  Driver driver(settings);
  Channel& shim = driver.channel();
  try {
    if (const auto system = arguments.first("-fs")) shim.ask({"set", "fs.defaultFS", *system});
    for (const std::string& property : arguments.all("-D")) {
      Str value = property;
      const Str name = ascii::take_until(value, '=');
      shim.ask({"set", name, value});
    }
    if (!job_id.empty()) add_tasks_and_counters(shim.ask({"history", job_id}), report);
    for (const RemoteEntry& part :
         glob_remote(shim, arguments.first("-output").value() + "/part-*")) {
      if (wants_rows(report)) add_rows(open_remote(shim, part.bytes()), part.path, report);
    }
  } catch (const Channel::Closed&) {
    driver.fail_with_log();
  }
}

}  // namespace quern::streaming
