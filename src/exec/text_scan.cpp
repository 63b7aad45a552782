#include "exec/text_scan.h"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <map>

#include "exec/pipeline.h"
#include "exec/work_queue.h"
#include "input/piece_reader.h"
#include "input/splits.h"
#include "runtime/parallel.h"
#include "runtime/runtime.h"
#include "shuffle/collector.h"

namespace quern {
namespace {

// A split stays in the cache from its check to its map, and a thread is worth starting for one.
constexpr uint64_t kLargestSplit = 2 * kMiB;
constexpr uint64_t kSmallestSplit = 64 * kKiB;
constexpr uint64_t kLongStreamPiece = 16 * kMiB;
constexpr uint64_t kMostMapped = 32 * kMiB;
constexpr uint64_t kMostPieces = uint64_t{1} << 40;  // of one stream

struct SharedStream {
  Position begin;  // in the scan; the numbers of the pieces are added to it
  Position end;
  std::shared_ptr<const InputFile> input;
  std::shared_ptr<PieceReader> reader;
};

// What the workers of one scan share.
struct Scan {
  LocalContext& context;
  const Feed& feed;
  const detail::TextSource& source;
  uint64_t first_unit;
  uint64_t split_size;
  const std::vector<Split>& splits;
  WorkQueue& queue;

  std::mutex mutex;
  std::condition_variable changed;
  std::map<size_t, std::string> carried_into;  // by split, from when it is known until it is used
  std::list<SharedStream> open_streams;        // for workers that have run out of splits
  size_t workers_with_splits = 0;

  void change(std::function_ref<void()> action) {
    const std::lock_guard lock(mutex);
    action();
    changed.notify_all();
  }
};

class Worker {
 public:
  Worker(Scan& scan, Shuffle& target)
      : scan_(scan),
        budget_(scan.context.workspace.budget),
        lane_(scan.context.monitor.timeline),
        collector_(target, budget_.collect_bytes()),
        pipeline_(std::make_unique<Pipeline>(scan.feed, collector_)),
        carry_(scan.source.carry ? &*scan.source.carry : nullptr) {
    if (scan.context.settings.isolates_chunks) collector_.break_always();
  }

  void run() {
    scan_.change([&] { ++scan_.workers_with_splits; });
    const bool sound = attempt([&] { read_splits(); });
    scan_.change([&] { --scan_.workers_with_splits; });
    if (!sound) return;
    attempt([&] {
      close_file();
      help_with_streams();
      if (!scan_.queue.failed_before({UINT64_MAX})) collector_.finish();
      lane_.end_task("arrange", 0);
      lane_.finish();
    });
  }

 private:
  bool attempt(std::function_ref<void()> work) {
    try {
      try {
        work();
        return true;
      } catch (...) {
        if (file_) file_->check_intact();  // the zeros of a shrunken file cause other errors
        throw;
      }
    } catch (...) {
      scan_.change([&] { scan_.queue.fail(position_); });
      return false;
    }
  }

  // False if the scan has failed before this position.
  bool go_to(Position position) {
    position_ = position;
    throw_if_cancelled();
    return !scan_.queue.failed_before(position);
  }

  void read_splits() {
    while (true) {
      const WorkQueue::Claim claim = scan_.queue.claim(collector_.wants_long_ranges());
      if (claim.empty()) return;
      std::vector<std::string> carried(claim.end - claim.begin);
      if (carry_ != nullptr && !resolve_carry(claim, carried)) return;
      for (size_t i = claim.begin; i < claim.end && go_to({i}); ++i) {
        if (scan_.splits[i].is_range) {
          read_range(i, std::move(carried[i - claim.begin]));
        } else {
          read_streams(i);
        }
      }
    }
  }

  // Summarises the claim while the workers before it summarise theirs, then takes the state from
  // them and passes it on. A claim of one split is still in the cache when it is mapped.
  bool resolve_carry(WorkQueue::Claim claim, std::vector<std::string>& carried) {
    std::vector<Chunk::Summary> summaries(carried.size());
    for (size_t i = claim.begin; i < claim.end; ++i) {
      if (scan_.splits[i].is_last) continue;
      if (!go_to({i})) return false;
      Chunk chunk = chunk_of(scan_.splits[i]);
      summaries[i - claim.begin] = chunk.summarize(*carry_);
      if (carried.size() == 1) next_chunk_.emplace(std::move(chunk));
    }
    std::string state = carry_->start;
    if (scan_.splits[claim.begin].begin > 0) {
      std::unique_lock lock(scan_.mutex);
      scan_.changed.wait(lock, [&] {
        return scan_.carried_into.contains(claim.begin) || scan_.queue.failed_before({claim.begin});
      });
      if (!scan_.carried_into.contains(claim.begin)) return false;
      state = std::move(scan_.carried_into.extract(claim.begin).mapped());
    }
    for (size_t i = 0; i < carried.size(); ++i) {
      carried[i] = state;
      if (scan_.splits[claim.begin + i].is_last) {
        state = carry_->start;
      } else {
        state = Chunk::fold(*carry_, std::move(state), summaries[i]);
      }
    }
    if (!scan_.splits[claim.end - 1].is_last) {
      scan_.change([&] { scan_.carried_into[claim.end] = std::move(state); });
    }
    return true;
  }

  Chunk chunk_of(const Split& split) {
    if (!file_ || open_document_ != split.document) {
      if (file_) file_->check_intact();
      close_file();
      input_ = scan_.context.plan.documents[split.document];
      file_ = scan_.context.storage.open_for_ranges(input_,
                                                    std::min(budget_.read_bytes(), kMostMapped));
      text_ = seekable_text(file_, split.text_start);
      open_document_ = split.document;
      counted_bytes_ = counted_lines_ = 0;
    }
    file_->prefetch(split.text_start + split.begin, split.end - split.begin);
    const auto [begin, end] = cut_split(text_, split, input_, scan_.source);
    return {file_->view(split.text_start + begin.offset, end.offset - begin.offset, chunk_room_),
            {begin.is_inside_line, end.is_inside_line, split.is_last},
            {input_, {split.document}, scan_.source, scan_.context.bad_records},
            // It goes on from the last count, since a worker moves forward through a file.
            [this, offset = begin.offset] {
              return counted_lines_ += count_line_ends(text_, std::exchange(counted_bytes_, offset),
                                                       offset, scan_.source.content);
            }};
  }

  void close_file() {
    text_ = {};
    file_.reset();
  }

  // Positions are those in the scan.
  Pipeline& enter(Position begin, Position end) {
    collector_.enter({scan_.first_unit + begin.unit, begin.chunk},
                     {scan_.first_unit + end.unit, end.chunk});
    if (scan_.context.settings.isolates_chunks)
      pipeline_ = std::make_unique<Pipeline>(scan_.feed, collector_);
    return *pipeline_;
  }

  void read_range(size_t split, std::string carried) {
    if (!next_chunk_) next_chunk_.emplace(chunk_of(scan_.splits[split]));
    next_chunk_->map(enter({split}, {split + 1}), carry_, std::move(carried));
    next_chunk_.reset();
    file_->check_intact();
    scan_.context.monitor.progress.advance(scan_.splits[split].weight);
    lane_.end_task("map", scan_.splits[split].weight);
  }

  void read_streams(size_t index) {
    const LocalContext& context = scan_.context;
    const Split& split = scan_.splits[index];
    const auto start_of = [&](uint32_t document) {
      return document == split.end_document
                 ? Position{index + 1}
                 : Position{index, (document - split.document) * kMostPieces};
    };
    for (uint32_t i = split.document; i < split.end_document && go_to(start_of(i)); ++i) {
      const auto input = std::make_shared<const InputFile>(context.plan.documents[i]);
      auto stored =
          counted(context.storage.open(*input),
                  [&progress = context.monitor.progress](size_t size) { progress.advance(size); });
      read_stream({start_of(i), start_of(i + 1), input,
                   read_document(std::move(stored), *input, {i}, scan_.source,
                                 context.settings.encoding, context.bad_records)},
                  false);
    }
  }

  // Once any worker is done with it, the stream is withdrawn, which frees its decompressor.
  void read_stream(const SharedStream& stream, bool is_shared) {
    const auto withdraw = [&] {
      if (!is_shared) return;
      scan_.change([&] {
        scan_.open_streams.remove_if([&](const auto& open) { return open.begin == stream.begin; });
      });
    };
    try {
      while (read_piece(stream, is_shared)) continue;
    } catch (...) {
      withdraw();
      throw;
    }
    withdraw();
  }

  // False once the stream has no more for this worker.
  bool read_piece(const SharedStream& stream, bool& is_shared) {
    const size_t size = collector_.wants_long_ranges() && scan_.context.settings.split_size == 0
                            ? std::min(kLongStreamPiece, budget_.read_bytes())
                            : scan_.split_size;
    const auto position_of = [&](uint64_t piece) {
      return Position{stream.begin.unit, stream.begin.chunk + piece};
    };
    position_ = position_of(kMostPieces - 1);  // a read error comes after the pieces handed out
    auto piece = stream.reader->next(buffer_, size);
    if (!piece || !go_to(position_of(piece->number))) return false;
    if (piece->number == 0 && !piece->is_last) {
      scan_.change([&] { scan_.open_streams.push_back(stream); });
      is_shared = true;
    }
    piece->map(enter(position_, piece->is_last ? stream.end : position_of(piece->number + 1)),
               scan_.source);
    lane_.end_task("map", piece->size());
    return !piece->is_last;
  }

  void help_with_streams() {
    while (true) {
      std::unique_lock lock(scan_.mutex);
      auto& streams = scan_.open_streams;
      scan_.changed.wait(lock, [&] { return !streams.empty() || scan_.workers_with_splits == 0; });
      if (streams.empty()) return;
      const SharedStream stream = streams.front();
      streams.splice(streams.end(), streams, streams.begin());  // the next helper takes another
      lock.unlock();
      read_stream(stream, true);
    }
  }

  Scan& scan_;
  const MemoryBudget& budget_;
  Timeline::Lane lane_;
  Collector collector_;
  std::unique_ptr<Pipeline> pipeline_;
  const detail::Carry* carry_;
  Position position_;
  Buffer buffer_;
  InputFile input_;
  std::shared_ptr<ByteSource> file_;  // whose ranges are being read
  SeekableText text_{};
  std::string chunk_room_;
  std::optional<Chunk> next_chunk_;  // kept from its summary, so that it is not checked twice
  uint32_t open_document_ = 0;
  size_t counted_bytes_ = 0;
  uint64_t counted_lines_ = 0;
};

}  // namespace

uint64_t scan_text(LocalContext& context, const Feed& feed, Shuffle& target, uint64_t first_unit) {
  const detail::TextSource& source = feed.text.value();
  const MemoryBudget& budget = context.workspace.budget;
  const FileList& documents = context.plan.documents;
  uint64_t total = 0;
  uint64_t stored_size = 0;
  bool has_pipe = false;
  for (uint32_t i = source.first_document; i < source.end_document; ++i) {
    total += weight_of_document(documents, i);
    stored_size += documents.size_of(i);
    has_pipe |= documents.is_pipe(i);
  }
  uint64_t split_size = context.settings.split_size;
  if (split_size == 0) {
    split_size = std::clamp(total / (8 * budget.workers()), kSmallestSplit, kLargestSplit);
    split_size = std::min(std::max(split_size, source.least_chunk), budget.read_bytes());
  }

  const Decoding decoding = decoding_of(source.content, context.settings.encoding);
  const std::vector<Split> splits =
      make_splits(documents, source, {split_size, split_size}, [&](uint32_t document) {
        const InputFile input = documents[document];
        return start_of_plain_text(context.storage.open(input), input, decoding);
      });
  std::vector<uint64_t> weights;
  weights.reserve(splits.size());
  for (const Split& split : splits) weights.push_back(split.weight);

  const size_t threads = std::min<uint64_t>(budget.workers(), total / split_size + 1);
  WorkQueue queue(weights, split_size, threads);
  Scan scan{context, feed, source, first_unit, split_size, splits, queue};
  context.monitor.progress.begin("reading", has_pipe ? 0 : stored_size);
  run_in_parallel(threads, [&] { Worker(scan, target).run(); });
  queue.rethrow_failure();
  return first_unit + splits.size();
}

}  // namespace quern
