#include "base/fail.h"
#include "base/machine.h"
#include "io/decompress.h"
#include "io/result_folder.h"
#include "plan/comparison.h"
#include "streaming/input_paths.h"
#include "streaming/job_runner.h"
#include "streaming/streaming.h"
#include "streaming/supervisor.h"

namespace quern::streaming {
namespace {

using Clock = std::chrono::steady_clock;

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

InputNeeds needs_of(const std::vector<InputFile>& files) {
  InputNeeds needs;
  for (const InputFile& file : files) {
    needs.list_bytes += sizeof(InputFile) + file.path.size() + sizeof(Split) + 2 * sizeof(Piece);
    needs.has_windows |= needs_window(file.path);
  }
  return needs;
}

// Returns the summary.
std::string run_job(JobSpec job, const Settings& settings, Console& console) {
  const Clock::time_point start = Clock::now();
  const auto files = or_refuse([&] { return find_input_files(job.inputs, job.properties); });
  const auto splits = or_refuse([&] { return make_splits(files, job.input_format, console); });
  ResultFolder result = or_refuse([&] { return ResultFolder(job.output, settings.overwrite); });
  JobFolder folder(settings.temp_folder, job.shipments);
  install_scripts(job, folder, console);

  Workspace workspace(settings.memory > 0 ? settings.memory : usable_memory() / 2,
                      usable_threads(settings.threads, kFilesOfTask), settings.temp_folder,
                      needs_of(files));
  const JobContext context{job, splits, folder, result.draft(), workspace, console};
  const JobReport report = run_tasks(context);
  if (!job.output_format.discards) result.commit();

  const uint64_t most_counters = job.properties.count("mapreduce.job.counters.max", 120);
  if (report.counters.size() > most_counters) {
    console.warn(fmt::format("the job has {} counters, and Hadoop fails one with more than {}",
                             report.counters.size(), most_counters));
  }
  return summary(context, files.size(), report, Clock::now() - start);
}

// Returns the verdict.
std::string check_job(JobSpec job, const Settings& given, Console& console) {
  Settings settings = given;
  if (job.output_format.discards) fail<UsageError>("--check needs a job that has output");
  const auto run = [&](const std::string& output) {
    job.output = output;
    run_job(job, settings, console);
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
          fmt::format("with about {} mappers{}", maps,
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
  return fmt::format("quern streaming: {}\n", comparison.verdict());
}

}  // namespace

void run_locally(const Arguments& arguments, const CommandLine& own) {
  Console console(own.quiet);
  JobSpec job = make_job_spec(arguments, console);
  if (arguments.has("-verbose") || arguments.has("-debug")) {
    for (const auto& [name, value] : job.properties.all()) fmt::print("{}={}\n", name, value);
  }
  const Supervisor supervisor;
  const std::string last_words =
      (own.check ? check_job : run_job)(std::move(job), own.settings, console);
  if (!own.quiet) console.print(last_words);
}

}  // namespace quern::streaming
