#include "hadoop/backend/task.h"

#include <csignal>
#include <format>

#include "base/fail.h"
#include "base/serial.h"
#include "hadoop/backend/task_context.h"
#include "os/subprocess.h"

namespace quern {
namespace {

Manifest read_manifest() {
  const std::string path = environment_variable(kBundleVariable) + "/manifest";
  return deserialize<Manifest>(read_all(*open_stream({.path = path})));
}

// Answers the job function as the client did.
JobFiles replay(Manifest& manifest) {
  const auto next_of = [](auto& answers, size_t& used) {
    if (used == answers.size()) fail("the job function built another plan on the cluster");
    return std::move(answers[used++]);
  };
  return {.list = [&, next_of, used = size_t{0}](
                      const auto& /*paths*/) mutable { return next_of(manifest.listings, used); },
          .read = [&, next_of, used = size_t{0}](
                      const auto& /*file*/) mutable { return next_of(manifest.side_files, used); }};
}

std::string from_hex(Str hex) {
  std::string bytes;
  for (size_t i = 0; i < hex.size(); i += 2) {
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  }
  return bytes;
}

void run_task(Channel& shim, const Settings& settings, const Planner& planner) {
  const Channel::Message start = shim.ask({"begin"});
  const std::string& map_work = start.at(0);
  const size_t number = std::stoull(start.at(1));
  const auto step = deserialize<JobStep>(from_hex(start.at(3)));

  Manifest manifest = read_manifest();
  // What the job function itself rejects or counts, the client has reported already.
  BadRecords bad_records(settings.skip_bad_records);
  const std::shared_ptr<const Plan> plan = planner(replay(manifest), bad_records);
  TaskReport report{.is_reducer = map_work.empty(), .number = number};
  const Str kind = report.is_reducer ? "reduce" : "map";
  report.span = {std::format("{} {}", kind, number), microseconds_now()};
  for (const auto& [name, counter] : plan->counters) report.counters.push_back(0 - counter.total());

  TaskContext task{shim,     *plan,       settings,
                   manifest, step,        bad_records,
                   report,   start.at(2), std::format("{}-{}", kind, number)};
  std::optional<RemoteWriter> skipped;
  bad_records.list_with([&](Str line) {
    if (!skipped) skipped.emplace(task.create(kSkippedPrefix));
    skipped->write(line);
  });
  if (report.is_reducer) {
    run_reduce(task, number);
  } else {
    run_map(task, deserialize<MapWork>(map_work));
  }
  if (skipped) skipped->close();

  auto added = report.counters.begin();
  for (const auto& [name, counter] : plan->counters) *added++ += counter.total();
  for (const auto& survey : plan->surveys) report.surveys.push_back(survey->save());
  report.spilled_bytes = task.workspace.spilled_bytes;
  for (const Stage& stage : plan->stages) {
    if (stage.spec.census) report.keys.push_back(stage.spec.census->total());
  }
  report.span.end = microseconds_now();
  RemoteWriter file = task.create(kReportPrefix);
  file.write(serialize(std::move(report)));
  file.close();
  shim.ask({"done"});
}

}  // namespace

bool is_hadoop_task() { return !environment_variable(kBundleVariable).empty(); }

int run_hadoop_task(const Settings& settings, const Planner& planner) {
  File from_shim(kFromShim, "the pipe from Hadoop");
  File to_shim(kToShim, "the pipe to Hadoop");
  Channel shim(from_shim, to_shim);
  try {
    try {
      run_task(shim, settings, planner);
      return 0;
    } catch (const SystemError& error) {  // another node may do better
      shim.ask({"fail", kRetried, error.what()});
    } catch (const std::bad_alloc&) {
      shim.ask({"fail", kRetried, "a task ran out of memory; try another --memory"});
    } catch (const std::exception& error) {
      shim.ask({"fail", kFatal, error.what()});
    }
  } catch (const Channel::Closed&) {  // NOLINT(bugprone-empty-catch): the usual answer to "fail"
  }
  return 1;
}

}  // namespace quern
