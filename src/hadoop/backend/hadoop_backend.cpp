#include "hadoop/backend/hadoop_backend.h"

#include <csignal>
#include <format>
#include <random>

#include "hadoop/backend/broadcasts.h"
#include "hadoop/backend/delivery.h"
#include "hadoop/backend/map_planning.h"
#include "hadoop/backend/staging.h"
#include "output/result_folder.h"
#include "shuffle/run_buffer.h"

namespace quern {
namespace {

constexpr uint64_t kBytesPerReducer = kGiB;

// Each feed that reads stages is one Hadoop job: its maps send the stages' runs through the
// shuffle, and its reducers run the feed and store new runs. Text is mapped in that same job where
// the partitions can be chosen blind. Where a total order needs boundaries, a job of maps alone
// stores the runs first, and their labels give the boundaries.
class HadoopBackend : public Backend {
 public:
  HadoopBackend(Channel& shim, const Plan& plan, const Manifest& manifest, const Settings& settings,
                JobRunner& runner, Delivery& delivery)
      : shim_(shim),
        plan_(plan),
        manifest_(manifest),
        settings_(settings),
        runner_(runner),
        delivery_(delivery),
        results_(plan.stages.size()) {}

  void run_stage(StageId id, bool next_round) override {
    Result result;
    const std::vector<Feed>& feeds = feeds_of(plan_.stages[id], next_round);
    for (size_t i = 0; i < feeds.size(); ++i) {
      const FeedId feed{id, next_round, i};
      if (feeds[i].text) {
        result.unmapped.append_range(text_tasks(shim_, runner_, plan_, manifest_, settings_, feed));
      } else if (feeds[i].source) {
        result.unmapped.append_range(source_tasks(plan_, settings_, feed));
      } else {
        result.jobs.push_back(read(feed, {}).job);
      }
    }
    retire(id);
    results_[id] = std::move(result);
    // The job's checks run before the last Hadoop job, and need the counters of all text.
    const bool is_checked =
        !plan_.checks.empty() && std::ranges::any_of(plan_.outputs, [&](const Output& output) {
          return std::ranges::contains(output.feed.inputs, id);
        });
    // A broadcast may be gone by the time that this stage is read.
    const bool uses_broadcast =
        std::ranges::any_of(feeds, [](const Feed& feed) { return !feed.broadcasts.empty(); });
    if (is_checked || uses_broadcast || !is_read_once(id)) store_text(id);
  }

  void broadcast(StageId id, bool driver_reads_it) override {
    const StoredBroadcast& stored = broadcasts_.emplace_back(id, results_[id].runs());
    if (!driver_reads_it) return;
    if (!workspace_) workspace_.emplace(settings_.local_memory(), 1, settings_.temp_folder);
    loaded_[id] = load_broadcast(shim_, plan_, stored, *workspace_);
  }

  void retire(StageId id) override {
    if (const auto& loop = plan_.stages[id].loop; loop && loop->history) {
      store_text(id);
      results_[*loop->history].jobs.append_range(std::exchange(results_[id], {}).jobs);
    }
    discard(id);
  }

  void discard(StageId id) override {
    std::erase_if(broadcasts_, [&](const StoredBroadcast& stored) { return stored.stage == id; });
    loaded_.erase(id);
    for (const JobResult& job : std::exchange(results_[id], {}).jobs)
      shim_.ask({"delete", job.folder});
  }

  RunTotals write_outputs() override {
    std::vector<Delivery::Parts> results;
    for (size_t i = 0; i < plan_.outputs.size(); ++i) {
      const auto [job, reducers] = read({.index = i}, delivery_.job_folder(plan_.outputs[i]));
      results.push_back(
          {plan_.outputs[i], job.folder, reducers, std::max(reducers, settings_.parts)});
    }
    plan_.check_surveys();  // those jobs may have been the ones to read the text
    delivery_.deliver(results);
    return runner_.totals();
  }

 private:
  struct Result {
    std::vector<MapTask> unmapped;  // text that waits for the job that reads this stage
    std::vector<JobResult> jobs;

    std::vector<RemoteBytes> runs() const {
      std::vector<RemoteBytes> all;
      for (const JobResult& job : jobs) all.append_range(job.runs);
      return all;
    }
  };

  struct Reading {
    JobResult job;
    size_t reducers;
  };

  bool is_read_once(StageId id) const {
    size_t readings = 0;
    for (const FeedUse& use : feeds_in_use(plan_)) {
      readings += std::ranges::count(use.feed->inputs, id) * (use.repeats ? 2 : 1);
    }
    return readings == 1;
  }

  void store_text(StageId id) {
    Result& result = results_[id];
    if (result.unmapped.empty()) return;
    result.jobs.push_back(
        runner_.run({.broadcasts = broadcasts_}, std::exchange(result.unmapped, {})));
  }

  size_t count_reducers(FeedId reader) const {
    const Feed& feed = reader.in(plan_);
    // One list has one beginning, and which part that is in cannot be known ahead.
    const bool is_one_list = reader.stage == FeedId::kOutput && settings_.is_one_list();
    if (feed.limit > 0 || is_one_list) return 1;
    if (settings_.parts > 0) return settings_.parts;
    uint64_t bytes = 0;
    for (const StageId input : feed.inputs) {
      // A combiner leaves little of its text.
      const uint64_t shrinkage = plan_.stages[input].spec.combiner ? 8 : 1;
      for (const MapTask& task : results_[input].unmapped) bytes += task.bytes / shrinkage;
      for (const JobResult& job : results_[input].jobs) {
        for (const RemoteBytes& file : job.runs) bytes += file.size;
      }
    }
    return std::min(bytes / kBytesPerReducer + 1, kMostParts);
  }

  std::vector<std::string> choose_boundaries(const Feed& feed, size_t reducers) {
    std::vector<Sample> samples;
    if (plan_.stages[feed.inputs[0]].spec.arrangement == Arrangement::by_hash) {
      for (size_t i = 0; i < kMostBuckets; ++i) samples.push_back({number_label(i), kMiB});
      return even_boundaries(std::move(samples), reducers);
    }
    for (const StageId input : feed.inputs) {
      store_text(input);
      for (const JobResult& job : results_[input].jobs) samples.append_range(job.samples);
    }
    return even_boundaries(std::move(samples), reducers);
  }

  Reading read(FeedId reader, std::string folder) {
    const Feed& feed = reader.in(plan_);
    JobStep step{.reducers = count_reducers(reader), .reader = reader, .broadcasts = broadcasts_};
    if (step.reducers > 1) step.boundaries = choose_boundaries(feed, step.reducers);

    std::vector<MapTask> maps;
    for (size_t input = 0; input < feed.inputs.size(); ++input) {
      const Result& result = results_[feed.inputs[input]];
      std::vector<MapTask> tasks = result.unmapped;
      if (!result.jobs.empty())
        tasks.append_range(forwarding_tasks(feed.inputs[input], result.runs()));
      for (MapTask& task : tasks) task.work.input = input;
      maps.append_range(tasks);
    }
    return {runner_.run(step, maps, std::move(folder)), step.reducers};
  }

  Channel& shim_;
  const Plan& plan_;
  const Manifest& manifest_;
  const Settings& settings_;
  JobRunner& runner_;
  Delivery& delivery_;
  std::vector<Result> results_;
  std::vector<StoredBroadcast> broadcasts_;
  std::optional<Workspace> workspace_;  // for those that are loaded in this process too
  std::map<StageId, std::unique_ptr<detail::BroadcastTable>> loaded_;
};

// quern's choices, and then the user's.
void set_properties(Channel& shim, const Settings& settings) {
  shim.ask({"set", "mapreduce.task.io.sort.mb", "64"});
  shim.ask({"set", "mapreduce.fileoutputcommitter.marksuccessfuljobs", "true"});
  // S3A's staging committers would add the job's id to each name, though the folder is a new one.
  shim.ask({"set", "fs.s3a.committer.staging.unique-filenames", "false"});
  for (const auto& [name, value] : settings.hadoop_properties) shim.ask({"set", name, value});
}

RunTotals run_with(Driver& driver, const Settings& settings, const Planner& planner,
                   Monitor& monitor) {
  Channel& shim = driver.channel();
  set_properties(shim, settings);
  Manifest manifest;
  const BadRecords bad_records(settings.skip_bad_records, settings.on_skipped);
  const auto plan = planner(recording_files(shim, settings.filter(), manifest), bad_records);

  std::random_device random;
  const std::string run_id = std::format("quern-{:08x}{:08x}", random(), random());
  const auto delivery = prepare_delivery(driver, *plan, settings, run_id, monitor.progress);
  const std::string chosen = shim.ask({"get", "quern.scratch"}).at(0);
  const std::string scratch = driver.make_scratch((chosen.empty() ? "." : chosen + "/.") + run_id);
  manifest.documents = stage_documents(shim, *plan, scratch + "/input", monitor.progress);
  JobRunner runner(shim, *plan, settings, scratch, monitor);
  upload_bundle(shim, manifest, runner.bundle_path());

  HadoopBackend backend(shim, *plan, manifest, settings, runner, *delivery);
  RunTotals totals = run_plan(plan, backend, monitor);
  totals.where = std::format("{} ({})", driver.description(), totals.where);
  return totals;
}

}  // namespace

RunTotals run_on_hadoop(const Settings& settings, const Planner& planner, Monitor& monitor) {
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe must still let the driver clean up
  Driver driver(settings);
  try {
    return run_with(driver, settings, planner, monitor);
  } catch (const Channel::Closed&) {
    driver.fail_with_log();
  }
}

}  // namespace quern
