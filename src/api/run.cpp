#include <quern/job.h>

#include <filesystem>
#include <format>

#include "api/check.h"
#include "api/exit_status.h"
#include "api/job_setup.h"
#include "api/summary.h"
#include "hadoop/hadoop_backend.h"
#include "hadoop/task.h"
#include "local/local_backend.h"
#include "report/report_file.h"
#include "shuffle/key_census.h"

namespace quern {
namespace {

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

Planner planner_of(const JobFunction& function, const CommandLine& line) {
  return [&](JobFiles files, const BadRecords& bad_records) {
    const auto setup = std::make_shared<JobSetup>(line, std::move(files), bad_records);
    Job job(*setup);
    function(job);
    finish_plan(setup->plan());
    if (!line.settings.report.empty()) {
      for (Stage& stage : setup->plan().stages) stage.spec.census = std::make_shared<KeyCensus>();
    }
    return std::shared_ptr<const Plan>(setup, &setup->plan());  // the side files live as long
  };
}

// Returns the summary.
std::string run_and_report(const Planner& planner, const CommandLine& line, Report report,
                           Monitor& monitor) {
  const Settings& settings = line.settings;
  std::optional<ReportFile> file;
  if (!settings.report.empty()) file.emplace(settings.report, settings.output);
  report.begin = microseconds_now();
  const RunTotals totals =
      (line.on_hadoop ? run_on_hadoop : run_locally)(settings, planner, monitor);
  report.end = std::max(microseconds_now(), report.begin);
  report.summary = headline(totals, report.end - report.begin);
  if (file) {
    report.stages = monitor.timeline.stages();
    describe_run(totals, report);
    file->write(report);
  }
  return report.summary + '\n' + summary_details(totals);
}

int run_job(const JobFunction& function, const CommandLine& line,
            std::span<const char* const> words) {
  const Settings& settings = line.settings;
  const Planner planner = planner_of(function, line);
  if (is_hadoop_task()) return run_hadoop_task(settings, planner);
  Monitor monitor(!line.quiet, !settings.report.empty());
  const std::string last_words =
      line.check
          ? check_job(settings, planner, monitor) + '\n'
          : run_and_report(planner, line, {settings.name, {words.begin(), words.end()}}, monitor);
  if (!line.quiet) print_message(std::format("{}: {}", settings.name, last_words));
  return 0;
}

}  // namespace

int run(int argc, const char* const* argv, const JobFunction& job, const Program& program,
        const char* jar) {
  Program named = program;
  if (named.name.empty()) named.name = std::filesystem::path(argv[0]).filename();
  return exit_status_of(named.name, [&] {
    auto line = parse_command_line(argc, argv, named, learn_parameters(job));
    if (!line) return 0;
    line->settings.jar = jar;
    return run_job(job, *line, {argv + 1, argv + argc});
  });
}

}  // namespace quern
