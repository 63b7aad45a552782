#include <filesystem>

#include "api/job_function.h"
#include "app/check.h"
#include "app/exit_status.h"
#include "app/session.h"
#include "app/summary.h"
#include "exec/local_backend.h"
#include "hadoop/backend/hadoop_backend.h"
#include "hadoop/backend/task.h"

namespace quern {
namespace {

int run_job(const JobFunction& function, const CommandLine& line,
            std::span<const char* const> words) {
  const Settings& settings = line.settings;
  const Planner planner = planner_of(function, settings, &line.given);
  if (is_hadoop_task()) return run_hadoop_task(settings, planner);
  Session session(line, settings.output, {.arguments = {words.begin(), words.end()}});
  if (line.check) {
    session.finish(check_job(settings, planner, session.monitor()));
    return 0;
  }
  const RunTotals totals =
      (line.on_hadoop ? run_on_hadoop : run_locally)(settings, planner, session.monitor());
  const std::string duration = session.stop_clock();
  if (Report* const report = session.report()) describe_run(totals, *report);
  session.finish(headline(totals, duration), summary_details(totals));
  return 0;
}

}  // namespace

int run(int argc, const char* const* argv, const JobFunction& job, const Program& program,
        const char* jar) {
  Program named = program;
  if (named.name.empty()) named.name = std::filesystem::path(argv[0]).filename();
  return exit_status_of(named.name, [&] {
    const Declaration declaration = learn_parameters(job, {argv, argv + argc}, with_common_options);
    std::optional<CommandLine> line;
    declaration.explain_misfit(
        [&] { line = parse_command_line(argc, argv, named, declaration.parameters); });
    if (!line) return 0;
    line->settings.jar = jar;
    return run_job(job, *line, {argv + 1, argv + argc});
  });
}

}  // namespace quern
