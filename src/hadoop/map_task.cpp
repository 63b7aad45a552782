#include "hadoop/run_outlet.h"
#include "hadoop/task_context.h"
#include "plan/stream_reader.h"
#include "shuffle/collector.h"

namespace quern {
namespace {

constexpr size_t kChunkSize = kMiB;

// The first offset in [from, limit) of `text` at which a line starts, or `limit`.
uint64_t find_line_start(Channel& shim, const RemoteBytes& text, uint64_t from, uint64_t limit,
                         LineEnds ends) {
  while (from > 0 && from < limit) {
    const uint64_t size = std::min<uint64_t>(limit - from, 16 * kKiB);
    const std::string window = read_remote(shim, text.part(from - 1, size + 1));
    const size_t skipped = lines_starting_in(window, 1, window.size(), ends).data() - &window[1];
    from += skipped;
    if (skipped < size) break;
  }
  return from;
}

uint64_t count_remote_lines(Channel& shim, const RemoteBytes& text, Content content) {
  StreamCutter cutter(open_remote(shim, text), text.path, line_ends_of(content));
  Buffer buffer;
  uint64_t lines = 0;
  while (!cutter.at_end()) lines += count_line_ends(cutter.next(buffer, kChunkSize), content);
  return lines;
}

// Null if no line starts in the range.
std::unique_ptr<PieceReader> read_range(TaskContext& task, const detail::TextSource& source,
                                        const Split& split, std::string carried) {
  const InputFile& input = task.plan.documents[split.document];
  const LineEnds ends = line_ends_of(source.content);
  const RemoteBytes text =
      task.manifest.documents[split.document].part(split.text_start, input.size - split.text_start);
  const uint64_t begin = find_line_start(task.shim, text, split.begin, split.end, ends);
  if (begin == split.end && !split.is_last) return nullptr;
  const uint64_t end = find_line_start(task.shim, text, split.end, text.size, ends);
  const auto count_lines_before = [&task, before = text.part(0, begin), content = source.content] {
    return count_remote_lines(task.shim, before, content);
  };
  return std::make_unique<StreamReader>(
      open_remote(task.shim, text.part(begin, end - begin)), input, Document{split.document},
      source, task.bad_records, StreamStart{std::move(carried), count_lines_before, split.is_last});
}

// Calls `visit` for the pieces of a split. The state that those of a range carry starts at
// `carried`.
void read_split(TaskContext& task, const detail::TextSource& source, const Split& split,
                std::string carried, const std::function<void(PieceReader::Piece&)>& visit) {
  const auto reader =
      split.is_range
          ? read_range(task, source, split, std::move(carried))
          : read_document(open_remote(task.shim, task.manifest.documents[split.document]),
                          task.plan.documents[split.document], {split.document}, source,
                          task.settings.encoding, task.bad_records);
  if (!reader) return;
  Buffer buffer;
  while (auto piece = reader->next(buffer, kChunkSize)) visit(*piece);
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
  const detail::TextSource& source = feed.text.value();
  const MemoryBudget& budget = task.workspace.budget;
  Collector collector(task.plan.stages[work.feed.stage].spec, budget, budget.collect_bytes(),
                      [&](Run run) { outlet.add({work.input, std::move(run)}); });
  collector.enter(work.feed.position_of(work.first_split), {});
  Pipeline pipeline(feed, collector);
  for (size_t i = 0; i < work.splits.size(); ++i) {
    read_split(task, source, work.splits[i], source.carry ? work.carried[i] : "",
               [&](PieceReader::Piece& piece) { piece.map(pipeline, source); });
  }
  collector.finish();
}

void forward(TaskContext& task, const MapWork& work, RunOutlet& outlet) {
  for (const RemoteBytes& file : work.stored) {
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
