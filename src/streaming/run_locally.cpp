#include "base/fail.h"
#include "base/machine.h"
#include "io/decompress.h"
#include "io/result_folder.h"
#include "streaming/input_paths.h"
#include "streaming/job_runner.h"
#include "streaming/streaming.h"
#include "streaming/supervisor.h"

namespace quern::streaming {
namespace {

using Clock = std::chrono::steady_clock;

template <typename Make>
auto or_refuse(Make make) {
  try {
    return make();
  } catch (const UsageError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw Refusal(error.what());
  }
}

void install_scripts(JobSpec& job, JobFolder& folder, Console& console) {
  const auto install = [&](Step& step) {
    if (auto* script = std::get_if<Script>(&step)) folder.install(*script, console);
  };
  install(job.mapper);
  if (job.combiner) install(*job.combiner);
  if (job.reducer) install(*job.reducer);
}

std::string summary(const JobContext& context, size_t files, const JobReport& report,
                    std::chrono::duration<double> time) {
  uint64_t bytes = 0;
  for (const Split& split : context.splits) {
    for (const Piece& piece : split.pieces) bytes += piece.end - piece.begin;
  }
  std::string text = fmt::format(
      "quern streaming: {}, {} -> {} in {:.{}f} s, by {} and {}\n", format_count(files, "file"),
      format_size(bytes), format_count(report.lines, "line"), time.count(),
      time.count() < 1 ? 3 : 1, format_count(context.splits.size(), "mapper"),
      format_count(context.job.sorting.partitioner.reducers, "reducer"));
  if (const uint64_t spilled = context.workspace.spilled_bytes) {
    text += fmt::format("  spilled to disk: {}\n", format_size(spilled));
  }
  const std::string* group = nullptr;
  for (const auto& [name, total] : report.counters) {
    if (group == nullptr || *group != name.first) text += fmt::format("  {}\n", name.first);
    group = &name.first;
    text += fmt::format("    {}={}\n", name.second, total);
  }
  return text;
}

}  // namespace

void run_locally(const Arguments& arguments, const CommandLine& own) {
  const Clock::time_point start = Clock::now();
  Console console(own.quiet);
  JobSpec job = make_job_spec(arguments, console);
  if (arguments.has("-verbose") || arguments.has("-debug")) {
    for (const auto& [name, value] : job.properties.all()) fmt::print("{}={}\n", name, value);
  }

  const Settings& settings = own.settings;
  const Supervisor supervisor;
  const auto files = or_refuse([&] { return find_input_files(job.inputs, job.properties); });
  const auto splits = or_refuse([&] { return make_splits(files, job.input_format, console); });
  ResultFolder result = or_refuse([&] { return ResultFolder(job.output, settings.overwrite); });
  JobFolder folder(settings.temp_folder, job.shipments);
  install_scripts(job, folder, console);

  const bool has_windows =
      std::ranges::any_of(files, [](const InputFile& file) { return needs_window(file.path); });
  Workspace workspace(settings.memory > 0 ? settings.memory : usable_memory() / 2,
                      settings.threads > 0 ? settings.threads : usable_cpus(), settings.temp_folder,
                      {.has_windows = has_windows});
  const JobContext context{job, splits, folder, result.draft(), workspace, console};
  const JobReport report = run_tasks(context);
  if (!job.output_format.discards) result.commit();

  const uint64_t most_counters = job.properties.count("mapreduce.job.counters.max", 120);
  if (report.counters.size() > most_counters) {
    console.warn(fmt::format("the job has {} counters, and Hadoop fails one with more than {}",
                             report.counters.size(), most_counters));
  }
  if (!own.quiet) console.print(summary(context, files.size(), report, Clock::now() - start));
}

}  // namespace quern::streaming
