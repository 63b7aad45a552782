#include <fmt/format.h>
#include <quern/job.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>

#include "api/check.h"
#include "api/exit_status.h"
#include "api/job_setup.h"
#include "base/units.h"
#include "hadoop/hadoop_backend.h"
#include "hadoop/task.h"
#include "local/local_backend.h"

namespace quern {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<Parameter> learn_parameters(const JobFunction& function) {
  JobSetup rehearsal;
  Job job(rehearsal);
  try {
    function(job);
  } catch (...) {  // NOLINT(bugprone-empty-catch)
    // It may well object to an argument that is still empty. A real fault comes up again.
  }
  return rehearsal.parameters();
}

void print_summary(const std::string& name, const RunReport& report,
                   std::chrono::duration<double> time) {
  const Plan& plan = *report.plan;
  uint64_t bytes = 0;
  bool size_is_known = true;
  for (size_t i = 0; i < plan.documents.size(); ++i) {
    bytes += plan.documents.size_of(i);
    size_is_known &= !plan.documents.is_pipe(i);
  }
  fmt::print(stderr, "{}: {}{} -> {} in {:.{}f} s on {}\n", name,
             format_count(plan.documents.size(), "file"),
             size_is_known ? ", " + format_size(bytes) : "", format_count(report.rows, "row"),
             time.count(), time.count() < 1 ? 3 : 1, report.where);
  if (report.rounds > 0) fmt::print(stderr, "  rounds: {}\n", format_count(report.rounds));
  if (!report.round_sizes.empty()) {
    fmt::print(stderr, "  new in each round: {}\n", fmt::join(report.round_sizes, " "));
  }
  if (report.spilled_bytes > 0) {
    fmt::print(stderr, "  spilled to disk: {}\n", format_size(report.spilled_bytes));
  }
  for (const auto& [counter_name, counter] : plan.counters) {
    if (counter.total() == 0) continue;
    fmt::print(stderr, "  {}: {}\n", counter_name, format_count(counter.total()));
  }
}

int run_job(const JobFunction& function, const CommandLine& line) {
  const Clock::time_point start = Clock::now();
  const Planner planner = [&](JobFiles files, const BadRecords& bad_records) {
    const auto setup = std::make_shared<JobSetup>(line, std::move(files), bad_records);
    Job job(*setup);
    function(job);
    finish_plan(setup->plan());
    return std::shared_ptr<const Plan>(setup, &setup->plan());  // the side files live as long
  };
  if (is_hadoop_task()) return run_hadoop_task(line.settings, planner);

  Progress progress(!line.quiet && isatty(STDERR_FILENO) != 0);
  if (line.check) {
    const std::string verdict = check_job(line.settings, planner, progress);
    progress.hide();
    if (!line.quiet) fmt::print(stderr, "{}: {}\n", line.settings.name, verdict);
    return 0;
  }
  const RunReport report =
      (line.on_hadoop ? run_on_hadoop : run_locally)(line.settings, planner, progress);
  progress.hide();
  if (!line.quiet) print_summary(line.settings.name, report, Clock::now() - start);
  return 0;
}

}  // namespace

int run(int argc, const char* const* argv, const JobFunction& job, const Program& program) {
  Program named = program;
  if (named.name.empty()) named.name = std::filesystem::path(argv[0]).filename();
  return exit_status_of(named.name, [&] {
    const auto line = parse_command_line(argc, argv, named, learn_parameters(job));
    return line ? run_job(job, *line) : 0;
  });
}

}  // namespace quern
