#include <deque>

#include "hadoop/backend/run_outlet.h"
#include "hadoop/backend/task_context.h"
#include "output/result_encoder.h"
#include "output/result_folder.h"
#include "shuffle/collector.h"

namespace quern {
namespace {

// The pieces that the maps sent to this reducer, end to end.
class ShuffledBytes : public ByteStream {
 public:
  explicit ShuffledBytes(Channel& shim) : shim_(shim) {}

  size_t read(std::span<char> buffer) override {
    size_t done = 0;
    while (done < buffer.size() && (used_ < piece_.size() || fetch())) {
      const size_t count = piece_.copy(&buffer[done], buffer.size() - done, used_);
      used_ += count;
      done += count;
    }
    return done;
  }

 private:
  bool fetch() {
    Channel::Message reply = shim_.ask({"shuffle"});
    if (reply.empty()) return false;
    piece_ = std::move(reply[0]);
    used_ = 0;
    return true;
  }

  Channel& shim_;
  std::string piece_;
  size_t used_ = 0;
};

// Runs the step's reader on all that this reducer was sent.
void read_partition(TaskContext& task, size_t reducer, BatchSink& sink) {
  const Feed& feed = task.step.reader.in(task.plan);
  task.load_broadcasts_of(feed);
  std::deque<Shuffle> shuffles;
  std::vector<const Shuffle*> inputs;
  inputs.reserve(feed.inputs.size());
  for (const StageId input : feed.inputs) {
    inputs.push_back(&shuffles.emplace_back(task.plan.stages[input].spec, task.workspace));
  }
  const auto bytes = counted(std::make_unique<ShuffledBytes>(task.shim),
                             [&](size_t size) { task.report.span.bytes += size; });
  while (auto tagged = read_run(*bytes)) shuffles.at(tagged->input).add(std::move(tagged->run));
  for (Shuffle& shuffle : shuffles) shuffle.finish(1);

  // A sorted block may reach into a neighbouring partition. Other blocks are wholly this one's.
  const Arrangement arrangement = inputs[0]->spec().arrangement;
  std::vector<Partition> partitions(1);
  if (arrangement == Arrangement::by_key) {
    partitions[0] = task.step.partition(reducer).value_or(Partition{});
  } else if (arrangement == Arrangement::by_hash) {
    partitions = make_partitions(inputs, 1);
  }
  Pipeline pipeline(feed, sink);
  for (const Partition& partition : partitions) pipeline.read(inputs, partition);
}

void write_part(TaskContext& task, size_t reducer) {
  RemoteWriter part(task.shim, task.folder + '/' + part_name(reducer));
  Framer framer(task.settings.is_one_list(), [&](Str bytes) { part.write(bytes); });
  const size_t output = task.step.reader.index;
  ResultEncoder encoder(task.plan.outputs.at(output), task.plan.documents, task.settings,
                        task.workspace.budget.collect_bytes(),
                        [&](Str bytes) { framer.write(bytes); });
  read_partition(task, reducer, encoder);
  ResultEncoder::Rows rows = encoder.flush();
  task.report.rows = rows.count;
  if (output == 0) task.report.first_rows = std::move(rows.first);
  framer.close();
  part.close();
}

void fill_next_stage(TaskContext& task, size_t reducer) {
  const ShuffleSpec& spec = task.plan.stages[task.step.reader.stage].spec;
  const MemoryBudget& budget = task.workspace.budget;
  const auto outlet = store_runs(task, spec.arrangement);
  Collector collector(spec, budget, budget.collect_bytes(),
                      [&](Run run) { outlet->add({0, std::move(run)}); });
  collector.enter(task.step.reader.position_of(reducer), {});
  read_partition(task, reducer, collector);
  collector.finish();
  outlet->close();
}

}  // namespace

void run_reduce(TaskContext& task, size_t partition) {
  if (task.step.reader.stage == FeedId::kOutput) {
    write_part(task, partition);
  } else {
    fill_next_stage(task, partition);
  }
}

}  // namespace quern
