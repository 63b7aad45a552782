#include "base/fail.h"

#include <format>
#include <print>
#include "io/decompress.h"
#include "io/result_folder.h"
#include "plan/comparison.h"
#include "plan/hot_keys.h"
#include "report/report_file.h"
#include "streaming/container_variables.h"
#include "streaming/input_paths.h"
#include "streaming/job_report.h"
#include "streaming/job_runner.h"
#include "streaming/streaming.h"
#include "streaming/supervisor.h"

namespace quern::streaming {
namespace {

constexpr unsigned kFilesOfTask = 12;  // both ends of three pipes, input, output and spills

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
  const auto install = [&](Step& step, Str phase) {
    auto* script = std::get_if<Script>(&step);
    if (script == nullptr) return;
    const std::string path =
        value_of(container_variables(job.properties, phase, folder.files()), "PATH");
    folder.install(*script, {path, job.variables.contains("PATH") ? job.variables["PATH"] : path},
                   console);
  };
  install(job.mapper, "map");
  if (job.combiner) install(*job.combiner, "map");
  if (job.reducer) install(*job.reducer, "reduce");
}

std::string headline(const JobContext& context, size_t files, const JobTotals& totals,
                     uint64_t microseconds) {
  uint64_t bytes = 0;
  for (const Split& split : context.splits) {
    for (const Piece& piece : split.pieces) bytes += piece.end - piece.begin;
  }
  return std::format("{}, {} -> {} in {}, by {} and {}", format_count(files, "file"),
                     format_size(bytes), format_count(totals.lines, "line"),
                     format_seconds(microseconds), format_count(context.splits.size(), "mapper"),
                     format_count(context.job.sorting.partitioner.reducers, "reducer"));
}

std::string summary_details(const JobContext& context, const JobTotals& totals) {
  std::string text;
  if (const uint64_t spilled = context.workspace.spilled_bytes) {
    text += std::format("  spilled to disk: {}\n", format_size(spilled));
  }
  const std::string* group = nullptr;
  for (const auto& [name, total] : totals.counters) {
    if (group == nullptr || *group != name.first) text += std::format("  {}\n", name.first);
    group = &name.first;
    text += std::format("    {}={}\n", name.second, total);
  }
  return text;
}

void describe_run(const JobContext& context, const JobTotals& totals, Report& report) {
  report.stages = context.monitor.timeline.stages();
  report.hot_keys = {hot_key_chart("map", context.census->total(), std::identity())};
  for (const auto& [name, total] : totals.counters) {
    report.counters.push_back({name.first + ": " + name.second, format_total(total)});
  }
  const FileList parts =
      list_input_files({context.draft}, [](const std::string& path, FileList& files) {
        expand_local_path(path, {.include = {"part-*"}}, files);
      });
  for (size_t i = 0; i < parts.size() && wants_rows(report); ++i) {
    add_rows(open_stream(parts[i]), parts[i].path, report);
  }
}

InputNeeds needs_of(const std::vector<InputFile>& files) {
  InputNeeds needs;
  for (const InputFile& file : files) {
    needs.list_bytes += sizeof(InputFile) + file.path.size() + sizeof(Split) + 2 * sizeof(Piece);
    needs.has_windows |= needs_window(file.path);
  }
  return needs;
}

// Returns the summary.
std::string run_job(JobSpec job, const Settings& settings, Console& console, Report report) {
  std::optional<ReportFile> report_file;
  if (!settings.report.empty()) report_file.emplace(settings.report, job.output);
  const auto files = or_refuse([&] { return find_input_files(job.inputs, job.properties); });
  const auto splits = or_refuse([&] { return make_splits(files, job.input_format, console); });
  ResultFolder result = or_refuse([&] { return ResultFolder(job.output, settings.overwrite); });
  JobFolder folder(settings.temp_folder, job.shipments);
  install_scripts(job, folder, console);

  Workspace workspace(settings.local_memory(), usable_threads(settings.threads, kFilesOfTask),
                      settings.temp_folder, needs_of(files));
  Monitor monitor(!console.is_quiet(), report_file.has_value());
  KeyCensus census;
  const JobContext context{job,       splits,  folder,  result.draft(),
                           workspace, console, monitor, report_file ? &census : nullptr};
  const JobTotals totals = run_tasks(context);
  if (report_file) describe_run(context, totals, report);
  if (!job.output_format.discards) result.commit();
  report.end = std::max(microseconds_now(), report.begin);
  report.summary = headline(context, files.size(), totals, report.end - report.begin);
  if (report_file) report_file->write(report);

  const uint64_t most_counters = job.properties.count("mapreduce.job.counters.max", 120);
  if (totals.counters.size() > most_counters) {
    console.warn(std::format("the job has {} counters, and Hadoop fails one with more than {}",
                             totals.counters.size(), most_counters));
  }
  return report.summary + '\n' + summary_details(context, totals);
}

// Returns the verdict.
std::string check_job(JobSpec job, const Settings& given, Console& console) {
  Settings settings = given;
  if (job.output_format.discards) fail<UsageError>("--check needs a job that has output");
  const auto run = [&](const std::string& output) {
    job.output = output;
    run_job(job, settings, console, {});
  };
  Comparison comparison(settings.temp_folder);
  job.combiner_passes = 0;
  job.input_format.wanted_maps = 1;
  settings.threads = 1;
  comparison.add(job.combiner ? "with few mappers and no combiner" : "with few mappers", run, 1,
                 {});

  settings.threads = 3;
  for (const unsigned passes : {0, 1, 2}) {
    if (passes > 0 && !job.combiner) break;
    job.combiner_passes = passes;
    for (const uint64_t maps : {2, 5, 23}) {
      job.input_format.wanted_maps = maps;
      comparison.add(
          std::format("with about {} mappers{}", maps,
                      passes == 0   ? ""
                      : passes == 1 ? " and the combiner"
                                    : " and the combiner twice"),
          run, 1,
          passes == 0
              ? "The mapper may be keeping state from one line to the next."
              : "Hadoop may run a combiner any number of times, on any part of a key's values. "
                "A mean of means is wrong, for one: combine sums and counts instead.");
    }
  }
  return comparison.verdict() + '\n';
}

}  // namespace

void run_locally(const Arguments& arguments, const CommandLine& own) {
  Console console(own.quiet);
  JobSpec job = make_job_spec(arguments, console);
  if (arguments.has("-verbose") || arguments.has("-debug")) {
    for (const auto& [name, value] : job.properties.all()) std::println("{}={}", name, value);
  }
  const Supervisor supervisor;
  const std::string last_words =
      own.check ? check_job(std::move(job), own.settings, console)
                : run_job(std::move(job), own.settings, console, begin_report(arguments));
  if (!own.quiet) print_message("quern streaming: " + last_words);
}

}  // namespace quern::streaming
