#include "hadoop/backend/run_outlet.h"
#include "hadoop/backend/task_context.h"
#include "input/stream_reader.h"
#include "shuffle/collector.h"

namespace quern {
namespace {

constexpr size_t kChunkSize = 2 * kMiB;

// Null if the range has nothing of the text.
std::unique_ptr<PieceReader> read_range(TaskContext& task, const InputFile& input,
                                        const detail::TextSource& source, const Split& split,
                                        std::string carried) {
  const RemoteBytes& stored = task.manifest.documents[split.document];
  const SeekableText text = seekable_text(remote_source(task.shim, stored), split.text_start);
  const auto [begin, end] = cut_split(text, split, input, source);
  if (begin.offset == end.offset && !split.is_last) return nullptr;
  const auto count_lines_before = [text, offset = begin.offset, content = source.content] {
    return count_line_ends(text, 0, offset, content);
  };
  return std::make_unique<StreamReader>(
      open_remote(task.shim,
                  stored.part(split.text_start + begin.offset, end.offset - begin.offset)),
      input, Document{split.document}, source, task.bad_records,
      StreamStart{std::move(carried),
                  count_lines_before,
                  {begin.is_inside_line, end.is_inside_line, split.is_last}});
}

// Calls `visit` for the pieces of a split. The state that those of a range carry starts at
// `carried`.
void read_split(TaskContext& task, const detail::TextSource& source, const Split& split,
                std::string carried, std::function_ref<void(PieceReader::Piece&)> visit) {
  const InputFile input = task.plan.documents[split.document];
  const auto reader =
      split.is_range
          ? read_range(task, input, source, split, std::move(carried))
          : read_document(open_remote(task.shim, task.manifest.documents[split.document]), input,
                          {split.document}, source, task.settings.encoding, task.bad_records);
  if (!reader) return;
  Buffer buffer;
  while (auto piece = reader->next(buffer, kChunkSize)) {
    task.report.span.bytes += piece->size();
    visit(*piece);
  }
}

void summarize(TaskContext& task, const MapWork& work) {
  detail::TextSource source = work.feed.in(task.plan).text.value();
  const detail::Carry carry = std::exchange(source.carry, std::nullopt).value();
  for (size_t i = 0; i < work.splits.size(); ++i) {
    if (work.splits[i].is_last) continue;
    SplitSummary& found = task.report.summaries.emplace_back(work.first_split + i);
    read_split(task, source, work.splits[i], {}, [&](PieceReader::Piece& piece) {
      std::ranges::move(piece.lines().summarize(carry), std::back_inserter(found.summary));
    });
  }
}

void map(TaskContext& task, const MapWork& work, RunOutlet& outlet) {
  const Feed& feed = work.feed.in(task.plan);
  task.load_broadcasts_of(feed);
  const MemoryBudget& budget = task.workspace.budget;
  Collector collector(task.plan.stages[work.feed.stage].spec, budget, budget.collect_bytes(),
                      [&](Run run) { outlet.add({work.input, std::move(run)}); });
  collector.enter(work.feed.position_of(work.first_split), {});
  Pipeline pipeline(feed, collector);
  for (size_t i = 0; i < work.own_splits; ++i) pipeline.map_split(work.first_split + i);
  for (size_t i = 0; i < work.splits.size(); ++i) {
    const detail::TextSource& source = feed.text.value();
    read_split(task, source, work.splits[i], source.carry ? work.carried[i] : "",
               [&](PieceReader::Piece& piece) { piece.map(pipeline, source); });
  }
  collector.finish();
}

void forward(TaskContext& task, const MapWork& work, RunOutlet& outlet) {
  for (const RemoteBytes& file : work.stored) {
    task.report.span.bytes += file.size;
    const auto stream = open_remote(task.shim, file);
    while (auto stored = read_run(*stream)) outlet.add({work.input, std::move(stored->run)});
  }
}

}  // namespace

void run_map(TaskContext& task, const MapWork& work) {
  if (work.kind == MapWork::Kind::summarize) {
    summarize(task, work);
    return;
  }
  const Arrangement arrangement = task.plan.stages[work.feed.stage].spec.arrangement;
  const auto outlet =
      task.step.reducers > 0 ? shuffle_runs(task, arrangement) : store_runs(task, arrangement);
  if (work.kind == MapWork::Kind::map) {
    map(task, work, *outlet);
  } else {
    forward(task, work, *outlet);
  }
  outlet->close();
}

}  // namespace quern
