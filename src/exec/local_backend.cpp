#include "exec/local_backend.h"

#include "codecs/decompress.h"
#include "exec/partition_scan.h"
#include "exec/text_scan.h"
#include "runtime/machine.h"
#include "runtime/runtime.h"
#include "shuffle/broadcast_table.h"
#include "storage/byte_stream.h"

namespace quern {
namespace {

constexpr unsigned kFilesOfThread = 2;  // a mapping, and a stream or a spill

class LocalBackend : public Backend {
 public:
  explicit LocalBackend(LocalContext& context)
      : context_(context),
        destination_(open_destination(context.plan, context.settings)),
        results_(context.plan.stages.size()),
        broadcasts_(results_.size()) {}

  void run_stage(StageId id, bool next_round) override {
    const Stage& stage = context_.plan.stages[id];
    auto result = std::make_unique<Shuffle>(stage.spec, context_.workspace);
    const uint64_t spilled_before = context_.workspace.spilled_bytes;
    uint64_t unit = 0;
    for (const Feed& feed : feeds_of(stage, next_round)) {
      unit = feed.text     ? scan_text(context_, feed, *result, unit)
             : feed.source ? scan_source(context_, feed, *result, unit)
                           : scan_partitions(context_, feed, inputs_of(feed), *result, unit);
    }
    Timeline::Lane lane(context_.monitor.timeline);
    const size_t runs = result->runs().size();
    result->finish(context_.workspace.budget.workers(), &context_.monitor.progress);
    if (result->runs().size() < runs) lane.end_task("merge", 0);
    lane.finish();
    context_.monitor.timeline.add_spilled(context_.workspace.spilled_bytes - spilled_before);
    if (next_round) retire(id);
    results_[id] = std::move(result);
  }

  void retire(StageId id) override {
    const auto& loop = context_.plan.stages[id].loop;
    if (loop && loop->history) results_[*loop->history]->absorb(*results_[id]);
    discard(id);
  }

  void discard(StageId id) override {
    results_[id].reset();
    broadcasts_[id].reset();
  }

  void broadcast(StageId id, bool /*driver_reads_it*/) override {
    broadcasts_[id] = std::make_unique<detail::BroadcastTable>(*context_.plan.stages[id].broadcast,
                                                               *results_[id]);
    results_[id].reset();
  }

  RunTotals write_outputs() override {
    if (destination_->may_reach_terminal()) context_.monitor.progress.hide();
    RunTotals totals;
    for (const Output& output : context_.plan.outputs) {
      ResultEncoder::Rows rows =
          write_partitions(context_, output, inputs_of(output.feed), *destination_);
      totals.rows += rows.count;
      if (&output == &context_.plan.outputs.front()) totals.first_rows = std::move(rows.first);
    }
    throw_if_cancelled();
    destination_->commit();
    totals.spilled_bytes = context_.workspace.spilled_bytes;
    totals.where = format_count(context_.workspace.budget.workers(), "thread");
    return totals;
  }

 private:
  std::vector<const Shuffle*> inputs_of(const Feed& feed) const {
    std::vector<const Shuffle*> inputs;
    inputs.reserve(feed.inputs.size());
    for (const StageId input : feed.inputs) inputs.push_back(results_[input].get());
    return inputs;
  }

  LocalContext& context_;
  std::unique_ptr<Destination> destination_;
  std::vector<std::unique_ptr<Shuffle>> results_;
  std::vector<std::unique_ptr<detail::BroadcastTable>> broadcasts_;
};

InputNeeds needs_of(const FileList& documents) {
  InputNeeds needs{.list_bytes = documents.memory()};
  for (size_t i = 0; i < documents.size(); ++i)
    needs.has_windows |= needs_window(documents.file_name(i));
  return needs;
}

}  // namespace

RunTotals run_locally(const Settings& settings, const Planner& planner, Monitor& monitor) {
  const unsigned threads = usable_threads(settings.threads, kFilesOfThread);
  const LocalStorage storage(settings.files, settings.filter(), threads);
  const BadRecords bad_records(settings.skip_bad_records, settings.on_skipped);
  const auto plan =
      planner({.list = [&](const auto& paths) { return storage.list(paths); },
               .read = [&](const InputFile& file) { return read_all(*storage.open(file)); }},
              bad_records);
  Workspace workspace(settings.local_memory(), threads, settings.temp_folder,
                      needs_of(plan->documents));
  workspace.reverses_runs = settings.reverses_runs;
  LocalContext context{*plan, settings, storage, bad_records, monitor, workspace};
  LocalBackend backend(context);
  return run_plan(plan, backend, monitor);
}

}  // namespace quern
