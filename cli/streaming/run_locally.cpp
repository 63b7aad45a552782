#include <format>
#include <print>

#include "app/comparison.h"
#include "app/session.h"
#include "base/fail.h"
#include "codecs/decompress.h"
#include "hadoop/streaming/config/container_variables.h"
#include "hadoop/streaming/input/input_paths.h"
#include "hadoop/streaming/job_runner.h"
#include "hadoop/streaming/scripts/supervisor.h"
#include "output/result_folder.h"
#include "report/hot_keys.h"
#include "streaming/job_report.h"
#include "streaming/streaming.h"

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
                     const std::string& duration) {
  uint64_t bytes = 0;
  for (const Split& split : context.splits) {
    for (const Piece& piece : split.pieces) bytes += piece.end - piece.begin;
  }
  return std::format("{}, {} -> {} in {}, by {} and {}", format_count(files, "file"),
                     format_size(bytes), format_count(totals.lines, "line"), duration,
                     format_count(context.splits.size(), "mapper"),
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

struct Summary {
  std::string headline;
  std::string details;
};

Summary run_job(JobSpec job, const Settings& settings, Console& console, Session& session) {
  const auto files = or_refuse([&] { return find_input_files(job.inputs, job.properties); });
  const auto splits = or_refuse([&] { return make_splits(files, job.input_format, console); });
  ResultFolder result = or_refuse([&] { return ResultFolder(job.output, settings.overwrite); });
  JobFolder folder(settings.temp_folder, job.shipments);
  install_scripts(job, folder, console);

  Workspace workspace(settings.local_memory(), usable_threads(settings.threads, kFilesOfTask),
                      settings.temp_folder, needs_of(files));
  KeyCensus census;
  Report* const report = session.report();
  const JobContext context{job,
                           splits,
                           folder,
                           result.draft(),
                           workspace,
                           console,
                           session.monitor(),
                           report != nullptr ? &census : nullptr};
  const JobTotals totals = run_tasks(context);
  if (report != nullptr) describe_run(context, totals, *report);
  if (!job.output_format.discards) result.commit();

  const uint64_t most_counters = job.properties.count("mapreduce.job.counters.max", 120);
  if (totals.counters.size() > most_counters) {
    console.warn(std::format("the job has {} counters, and Hadoop fails one with more than {}",
                             totals.counters.size(), most_counters));
  }
  return {headline(context, files.size(), totals, session.stop_clock()),
          summary_details(context, totals)};
}

Summary check_job(JobSpec job, const Settings& given, Console& console, Session& session) {
  Settings settings = given;
  if (job.output_format.discards) fail<UsageError>("--check needs a job that has output");
  const auto run = [&](const std::string& output) {
    job.output = output;
    run_job(job, settings, console, session);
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
  return {comparison.verdict()};
}

}  // namespace

void run_locally(const Arguments& arguments, const CommandLine& own) {
  Console console(own.quiet);
  JobSpec job = make_job_spec(arguments, console);
  if (arguments.has("-verbose") || arguments.has("-debug")) {
    for (const auto& [name, value] : job.properties.all()) std::println("{}={}", name, value);
  }
  const Supervisor supervisor;
  Session session(own, job.output, begin_report(arguments));
  const auto [headline, details] =
      (own.check ? check_job : run_job)(std::move(job), own.settings, console, session);
  session.finish(headline, details);
}

}  // namespace quern::streaming
