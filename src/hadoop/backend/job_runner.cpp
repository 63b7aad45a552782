#include "hadoop/backend/job_runner.h"

#include <chrono>
#include <format>
#include <ranges>
#include <thread>

#include "base/fail.h"
#include "base/join.h"
#include "base/serial.h"

namespace quern {
namespace {

// Up to here, starting containers takes longer than doing the work in the job's master.
constexpr uint64_t kSmallJobBytes = 64 * kMiB;
constexpr size_t kSmallJobMaps = 9;

std::string to_hex(Str bytes) { return join(bytes, "", "{:02x}"); }

}  // namespace

JobRunner::JobRunner(Channel& shim, const Plan& plan, const Settings& settings, std::string scratch,
                     Monitor& monitor)
    : shim_(shim),
      plan_(plan),
      settings_(settings),
      scratch_(std::move(scratch)),
      monitor_(monitor),
      task_memory_(std::stoull(shim.ask({"budget", std::to_string(settings.memory)}).at(0))) {}

std::map<std::string, std::string> JobRunner::properties_for(const JobStep& step,
                                                             bool small) const {
  std::map<std::string, std::string> properties{
      {"mapreduce.job.name", std::format("{}, job {}", settings_.name, jobs_)},
      {"mapreduce.job.ubertask.enable", small ? "true" : "false"}};
  for (const auto& [name, value] : settings_.hadoop_properties) properties[name] = value;
  properties["mapreduce.job.reduces"] = std::to_string(step.reducers);
  properties["quern.step"] = to_hex(serialize(step));
  return properties;
}

JobResult JobRunner::run(JobStep step, const std::vector<MapTask>& maps, std::string folder) {
  ++jobs_;
  maps_ += maps.size();
  reducers_ += step.reducers;
  step.memory = task_memory_;
  if (folder.empty()) folder = std::format("{}/job-{}", scratch_, jobs_);

  uint64_t bytes = 0;
  for (const MapTask& map : maps) bytes += map.bytes;
  const bool small = bytes <= kSmallJobBytes && maps.size() <= kSmallJobMaps && step.reducers <= 1;
  if (!attempt(step, maps, folder, small)) {  // a master gives each task only one try
    shim_.ask({"delete", folder});
    attempt(step, maps, folder, false);
  }
  return collect(std::move(folder));
}

bool JobRunner::attempt(const JobStep& step, const std::vector<MapTask>& maps,
                        const std::string& folder, bool small) {
  for (const MapTask& map : maps) {
    shim_.ask({"add-map", serialize(map.work), std::to_string(map.bytes),
               map.first_bytes.size > 0 ? map.first_bytes.path : "",
               std::to_string(map.first_bytes.offset)});
  }
  auto properties = properties_for(step, small);
  const std::string errors = properties["quern.errors"] =
      std::format("{}/errors-{}", scratch_, jobs_);
  const std::string bundle = bundle_path();
  std::vector<Str> request{"submit", bundle, folder};
  for (const auto& [name, value] : properties) request.insert(request.end(), {name, value});
  const std::string id = shim_.ask(request).at(0);
  monitor_.progress.begin(id, 1000, false);
  uint64_t thousandths = 0;

  for (auto pause = std::chrono::milliseconds(50);; pause += std::chrono::milliseconds(1)) {
    const Channel::Message status = shim_.ask({"poll"});
    const std::string& state = status.at(0);
    if (state == "SUCCEEDED") return true;
    throw_task_error(errors, kFatal);
    if (state == "FAILED" && small) return false;
    if (state == "FAILED" || state == "KILLED") {
      if (state == "FAILED") throw_task_error(errors, kRetried);
      fail("Hadoop's {} {}: {}", id, state == "FAILED" ? "failed" : "was killed", status.at(2));
    }
    const uint64_t now = std::max<uint64_t>(std::stoull(status.at(1)), thousandths);
    monitor_.progress.advance(now - std::exchange(thousandths, now));
    std::this_thread::sleep_for(std::min(pause, std::chrono::milliseconds(1000)));
  }
}

void JobRunner::throw_task_error(const std::string& errors, Str kind) {
  if (!remote_status(shim_, errors)) return;
  for (const RemoteEntry& entry : list_remote(shim_, errors)) {
    if (entry.name().starts_with(kind)) throw Error(read_remote(shim_, entry.bytes()));
  }
}

JobResult JobRunner::collect(std::string folder) {
  JobResult result{std::move(folder)};
  std::vector<uint64_t> partitions;
  for (const RemoteEntry& file : list_remote(shim_, result.folder + std::string(kTaskFolder))) {
    const std::string name = file.name();
    if (name.starts_with(kRunsPrefix) && file.size > 0) result.runs.push_back(file.bytes());
    if (name.starts_with(kSkippedPrefix)) {
      for_each_piece(*open_remote(shim_, file.bytes()), settings_.on_skipped);
    }
    if (!name.starts_with(kReportPrefix)) continue;
    auto report = deserialize<TaskReport>(read_remote(shim_, file.bytes()));
    if (report.is_reducer) {
      partitions.resize(std::max(partitions.size(), report.number + 1));
      partitions[report.number] = report.span.bytes;
    }
    add_to_totals(report);
    std::ranges::move(report.samples, std::back_inserter(result.samples));
    std::ranges::move(report.summaries, std::back_inserter(result.summaries));
  }
  monitor_.timeline.add_partitions(std::move(partitions));
  return result;
}

void JobRunner::add_to_totals(TaskReport& report) {
  size_t i = 0;
  for (const auto& [name, counter] : plan_.counters) counter.add(report.counters.at(i++));
  for (const auto& [survey, saved] : std::views::zip(plan_.surveys, report.surveys))
    survey->merge(saved);
  for (StageId id = 0; id < report.keys.size(); ++id)
    plan_.stages[id].spec.census->add(report.keys[id]);
  totals_.rows += report.rows;
  totals_.spilled_bytes += report.spilled_bytes;
  first_rows_.add(report.number, std::move(report.first_rows));
  monitor_.timeline.add(report.span);
  monitor_.timeline.add_spilled(report.spilled_bytes);
}

RunTotals JobRunner::totals() const {
  RunTotals totals = totals_;
  totals.first_rows = first_rows_.rows();
  totals.where = std::format("{}, {}, {}", format_count(jobs_, "job"), format_count(maps_, "map"),
                             format_count(reducers_, "reducer"));
  return totals;
}

}  // namespace quern
