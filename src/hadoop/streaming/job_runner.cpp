#include "hadoop/streaming/job_runner.h"

#include <format>

#include "base/fail.h"
#include "hadoop/streaming/config/environment.h"
#include "hadoop/streaming/keys/combiner_keys.h"
#include "hadoop/streaming/scripts/supervisor.h"
#include "runtime/parallel.h"
#include "shuffle/cursors.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

struct Discard : PairSink {
  void push(Pairs pairs) override { count += pairs.size(); }

  uint64_t count = 0;
};

class SampledPairs : public PairSink {
 public:
  SampledPairs(KeyCensus& census, PairSink& next) : sampler(census), next_(next) {}

  void push(Pairs pairs) override {
    sampler.add(pairs, &Pair::key);
    next_.push(pairs);
  }

  KeySampler sampler;

 private:
  PairSink& next_;
};

std::string name_of(const TaskId& task) {
  return std::format("{} {}", task.split != nullptr ? "map" : "reduce", task.number);
}

// "map 3 (logs/a.txt, from byte 4,194,304)".
std::string describe(const TaskId& task) {
  if (task.split == nullptr) return name_of(task);
  const Piece& piece = task.split->pieces.front();
  std::string input = piece.file->path;
  if (piece.begin > 0) input += ", from byte " + format_count(piece.begin);
  if (task.split->pieces.size() > 1) input += ", and files after it";
  return std::format("{} ({})", name_of(task), input);
}

// One attempt at a task. Until `commit`, the job has none of its output.
class TaskRun {
 public:
  TaskRun(const JobContext& context, const Environment& environment, Shuffle& shuffle, TaskId id)
      : context_(context),
        job_(context.job),
        shuffle_(shuffle),
        id_(id),
        folder_(context.folder.path() / environment.attempt_name(id)),
        output_(context.draft.parent_path() / ('_' + environment.attempt_name(id))),
        attempt_{name_of(id),
                 {.environment = environment.of(id, folder_.path(), output_.path()),
                  .folder = folder_.path()}} {
    context.folder.furnish(folder_.path());
  }

  void run() {
    if (id_.split == nullptr) {
      if (job_.reducer) reduce(*job_.reducer);
    } else if (!job_.reducer) {
      PartWriter part(job_.output_format, output_.path(), id_.number);
      run_mapper(part);
      lines_ = part.finish();
    } else if (job_.map_attempts == 1) {
      map(shuffle_);  // a failure is the end of the job, so nothing need be taken back
    } else {
      map(held_back_.emplace(ShuffleSpec{Arrangement::as_emitted}, context_.workspace));
    }
  }

  void commit() {
    if (held_back_) {
      held_back_->finish(1);
      Collector collector(shuffle_, context_.workspace.budget.collect_bytes());
      collector.enter({id_.split->place}, {id_.split->place + 1});
      push_all(*held_back_->open({}), collector);
      collector.finish();
    }
    // A script may have put files of its own beside the part.
    const std::vector<fs::path> files(fs::directory_iterator(output_.path()), {});
    for (const fs::path& file : files) move_into(file, context_.draft);
    if (sampled_) sampled_->sampler.finish();
    span_.end = microseconds_now();
    context_.monitor.timeline.add(span_);
  }

  uint64_t bytes_read() const { return span_.bytes; }
  bool has_strays() const { return has_strays_; }

  void add_to(JobTotals& totals) const {
    totals.lines += lines_;
    for (const auto& [name, amount] : attempt_.counters) totals.counters[name] += amount;
  }

 private:
  static void move_into(const fs::path& entry, const fs::path& folder) {
    const fs::path target = folder / entry.filename();
    const fs::file_status status = fs::symlink_status(entry);
    if (fs::is_regular_file(status)) File::open(entry).sync();
    if (!fs::is_directory(status)) return fs::rename(entry, target);
    fs::create_directory(target);
    const std::vector<fs::path> inner(fs::directory_iterator(entry), {});
    for (const fs::path& each : inner) move_into(each, target);
  }

  void run_step(const Step& step, PairSource& source, PairSink& sink) {
    if (const auto* script = std::get_if<Script>(&step)) {
      run_script(*script, source, sink, attempt_, context_.console);
    } else {
      std::get<JavaStep>(step).run(source, sink, context_.workspace);
    }
  }

  ShuffleWriter writer_for(Shuffle& target) const {
    return {job_.sorting, target, id_.split->place, context_.workspace.budget.collect_bytes()};
  }

  void run_mapper(PairSink& sink) {
    if (context_.census != nullptr) sampled_.emplace(*context_.census, sink);
    run_step(job_.mapper, *read_split(*id_.split, job_.input_format), sampled_ ? *sampled_ : sink);
    count_read(id_.split->size);
  }

  void count_read(uint64_t bytes) {
    span_.bytes += bytes;
    context_.monitor.progress.advance(bytes);
  }

  unsigned combiner_passes() const { return job_.combiner ? job_.combiner_passes : 0; }

  void map(Shuffle& target) { map_and_combine(target, combiner_passes()); }

  void map_and_combine(Shuffle& target, unsigned passes) {
    if (passes == 0) {
      ShuffleWriter writer = writer_for(target);
      if (job_.split_to_check && combiner_passes() > 0) {
        WholeKeyCheck checked(*job_.split_to_check, writer);
        run_mapper(checked);
      } else {
        run_mapper(writer);
      }
      return writer.finish();
    }
    Shuffle mapped({}, context_.workspace);
    map_and_combine(mapped, passes - 1);
    mapped.finish(1);
    ShuffleWriter writer = writer_for(target);
    for (uint32_t partition = 0; partition < job_.sorting.partitioner.reducers; ++partition) {
      ShuffleReader reader(job_.sorting, mapped, partition);
      writer.keep_in(partition);
      if (!reader.is_empty()) run_step(*job_.combiner, reader, writer);
    }
    writer.finish();
    has_strays_ |= writer.has_strays();
  }

  void reduce(const Step& reducer) {
    ShuffleReader reader(job_.sorting, shuffle_, static_cast<uint32_t>(id_.number),
                         [this](uint64_t bytes) { count_read(bytes); });
    PartWriter part(job_.output_format, output_.path(), id_.number);
    Discard discard;
    run_step(reducer, reader, reader.is_empty() ? static_cast<PairSink&>(discard) : part);
    lines_ = part.finish();
    if (discard.count == 0) return;
    context_.console.warn("Hadoop drops what a reducer without input prints, and so does quern");
  }

  const JobContext& context_;
  const JobSpec& job_;
  Shuffle& shuffle_;
  TaskId id_;
  ScratchFolder folder_;
  ScratchFolder output_;
  Attempt attempt_;
  std::optional<Shuffle> held_back_;
  std::optional<SampledPairs> sampled_;
  TaskSpan span_{name_of(id_), microseconds_now()};
  uint64_t lines_ = 0;
  bool has_strays_ = false;
};

class JobRunner {
 public:
  explicit JobRunner(const JobContext& context)
      : context_(context),
        environment_(context.job, context.splits.size()),
        shuffle_({}, context.workspace) {}

  JobTotals run() {
    Monitor& monitor = context_.monitor;
    std::vector<uint64_t> partitions(context_.job.sorting.partitioner.reducers);
    uint64_t input_size = 0;
    for (const Split& split : context_.splits) input_size += split.size;

    monitor.timeline.enter("map");
    monitor.progress.begin("mapping", input_size);
    run_phase(context_.splits.size(),
              [&](size_t i) { run_task({&context_.splits[i], i}, context_.job.map_attempts); });
    shuffle_.finish(context_.workspace.budget.workers(), &monitor.progress);
    if (has_strays_) check_one_reducer_per_key(context_.job.sorting, shuffle_);
    monitor.timeline.add_spilled(context_.workspace.spilled_bytes);

    monitor.timeline.enter("reduce");
    monitor.progress.begin("reducing", shuffle_.size());
    run_phase(partitions.size(), [&](size_t i) {
      partitions[i] = run_task({nullptr, i}, context_.job.reduce_attempts);
    });
    monitor.timeline.add_partitions(std::move(partitions));
    return std::move(totals_);
  }

 private:
  void run_phase(size_t tasks, std::function_ref<void(size_t)> task) {
    std::exception_ptr first_failure;
    for_each_in_parallel(tasks, context_.workspace.budget.workers(), [&](size_t i) {
      try {
        Supervisor::throw_if_stopped();
        task(i);
      } catch (...) {
        const std::lock_guard lock(mutex_);
        if (!first_failure) first_failure = std::current_exception();
        Supervisor::stop();
      }
    });
    if (first_failure) std::rethrow_exception(first_failure);
    Supervisor::throw_if_stopped();
  }

  // Returns how much it read.
  uint64_t run_task(TaskId id, uint64_t attempts) {
    for (;; ++id.attempt) {
      TaskRun task(context_, environment_, shuffle_, id);
      try {
        task.run();
      } catch (const Error& error) {
        if (id.attempt + 1 == attempts) fail("{} failed: {}", describe(id), error.what());
        context_.console.warn(std::format("attempt {} of {} at {} failed: {}", id.attempt + 1,
                                          attempts, describe(id), error.what()));
        continue;
      }
      task.commit();
      const std::lock_guard lock(mutex_);
      task.add_to(totals_);
      has_strays_ |= task.has_strays();
      return task.bytes_read();
    }
  }

  const JobContext& context_;
  Environment environment_;
  Shuffle shuffle_;
  std::mutex mutex_;
  JobTotals totals_;
  bool has_strays_ = false;  // a combiner has given a key that belongs to another reducer
};

}  // namespace

JobTotals run_tasks(const JobContext& context) { return JobRunner(context).run(); }

}  // namespace quern::streaming
