#include "local/text_scan.h"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <map>

#include "base/parallel.h"
#include "io/mapped_file.h"
#include "local/work_queue.h"
#include "plan/piece_reader.h"
#include "plan/splits.h"
#include "shuffle/collector.h"

namespace quern {
namespace {

// A split stays in the cache from its check to its map, and a thread is worth starting for one.
constexpr uint64_t kLargestSplit = 2 * kMiB;
constexpr uint64_t kSmallestSplit = 64 * kKiB;
// Below this, reading a file costs less than mapping it.
constexpr uint64_t kSmallestMappedFile = 256 * kKiB;
constexpr uint64_t kLongStreamPiece = 16 * kMiB;

struct SharedStream {
  size_t split;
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

  void change(const std::function<void()>& action) {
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
        collector_(target, budget_.collect_bytes()),
        pipeline_(scan.feed, collector_),
        carry_(scan.source.carry ? &*scan.source.carry : nullptr) {}

  void run() {
    scan_.change([&] { ++scan_.workers_with_splits; });
    const bool sound = attempt([&] { read_splits(); });
    scan_.change([&] { --scan_.workers_with_splits; });
    if (!sound) return;
    attempt([&] {
      mapping_.reset();
      help_with_streams();
      if (!scan_.queue.failed_before({UINT64_MAX})) collector_.finish();
    });
  }

 private:
  bool attempt(const std::function<void()>& work) {
    try {
      try {
        work();
        return true;
      } catch (...) {
        if (mapping_) mapping_->check_intact();  // the zeros of a shrunken file cause other errors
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
    return !scan_.queue.failed_before(position);
  }

  void read_splits() {
    while (true) {
      const WorkQueue::Claim claim = scan_.queue.claim(collector_.wants_long_stretches());
      if (claim.empty()) return;
      std::vector<std::string> carried(claim.end - claim.begin);
      if (carry_ != nullptr && !resolve_carry(claim, carried)) return;
      for (size_t i = claim.begin; i < claim.end && go_to({i}); ++i) {
        if (scan_.splits[i].is_range) {
          read_range(i, std::move(carried[i - claim.begin]));
        } else {
          read_stream(i);
        }
        scan_.context.progress.advance(weight_of(scan_.splits[i], scan_.context.plan));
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
      summaries[i - claim.begin] = chunk_of(scan_.splits[i]).summarize(*carry_);
    }
    std::string state = carry_->start;
    if (scan_.splits[claim.begin].begin > 0) {
      std::unique_lock lock(scan_.mutex);
      scan_.changed.wait(
          lock, [&] { return scan_.carried_into.contains(claim.begin) || !go_to({claim.begin}); });
      if (!scan_.carried_into.contains(claim.begin)) return false;
      state = std::move(scan_.carried_into.extract(claim.begin).mapped());
    }
    for (size_t i = 0; i < carried.size(); ++i) {
      carried[i] = state;
      state = scan_.splits[claim.begin + i].is_last
                  ? carry_->start
                  : Chunk::fold(*carry_, std::move(state), summaries[i]);
    }
    if (!scan_.splits[claim.end - 1].is_last) {
      scan_.change([&] { scan_.carried_into[claim.end] = std::move(state); });
    }
    return true;
  }

  Chunk chunk_of(const Split& split) {
    const InputFile& input = scan_.context.plan.documents[split.document];
    if (!mapping_ || mapped_document_ != split.document) {
      if (mapping_) mapping_->check_intact();
      mapping_.reset();
      mapping_ = std::make_unique<MappedFile>(input);
      mapped_document_ = split.document;
      counted_bytes_ = counted_lines_ = 0;
    }
    const Str text = mapping_->bytes().substr(split.text_start);
    mapping_->move_window(text.substr(split.begin, split.end - split.begin));
    const Str lines =
        lines_starting_in(text, split.begin, split.end, line_ends_of(scan_.source.content));
    return {lines,
            split.is_last,
            {split.document},
            input,
            scan_.source.content,
            scan_.context.bad_records,
            [this, before = Str(text.data(), lines.data())] { return count_lines_of(before); }};
  }

  // Goes on from the last count, since a worker moves forward through a file.
  uint64_t count_lines_of(Str before) {
    while (counted_bytes_ < before.size()) {
      const size_t end = std::min(counted_bytes_ + kLargestSplit, before.size());
      const Str lines =
          lines_starting_in(before, counted_bytes_, end, line_ends_of(scan_.source.content));
      mapping_->move_window(lines);
      counted_lines_ += count_line_ends(lines, scan_.source.content);
      counted_bytes_ += lines.size();
    }
    return counted_lines_;
  }

  void read_range(size_t split, std::string carried) {
    collector_.enter({scan_.first_unit + split}, {scan_.first_unit + split + 1});
    chunk_of(scan_.splits[split]).map(pipeline_, carry_, std::move(carried));
    mapping_->check_intact();
  }

  void read_stream(size_t split) {
    const LocalContext& context = scan_.context;
    const uint32_t document = scan_.splits[split].document;
    const InputFile& input = context.plan.documents[document];
    const SharedStream stream{split,
                              read_document(open_stream(input), input, {document}, scan_.source,
                                            context.settings.encoding, context.bad_records)};
    while (read_piece(stream)) continue;
  }

  // False once the stream has no more for this worker.
  bool read_piece(const SharedStream& stream) {
    const size_t size = collector_.wants_long_stretches() && scan_.context.settings.split_size == 0
                            ? std::min(kLongStreamPiece, budget_.read_bytes())
                            : scan_.split_size;
    position_ = {stream.split, UINT64_MAX};  // a read error comes after the pieces handed out
    auto piece = stream.reader->next(buffer_, size);
    if (!piece || !go_to({stream.split, piece->number})) return false;
    if (piece->number == 0 && !piece->is_last) {
      scan_.change([&] { scan_.open_streams.push_back(stream); });
    }
    const uint64_t unit = scan_.first_unit + stream.split;
    collector_.enter({unit, piece->number},
                     piece->is_last ? Position{unit + 1} : Position{unit, piece->number + 1});
    piece->map(pipeline_, scan_.source);
    if (piece->is_last && piece->number > 0) withdraw(stream);
    scan_.context.progress.advance(0);
    return !piece->is_last;
  }

  void withdraw(const SharedStream& stream) {
    scan_.change([&] {
      scan_.open_streams.remove_if([&](const auto& open) { return open.split == stream.split; });
    });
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
      while (read_piece(stream)) continue;
      withdraw(stream);
    }
  }

  Scan& scan_;
  const MemoryBudget& budget_;
  Collector collector_;
  Pipeline pipeline_;
  const detail::Carry* carry_;
  Position position_;
  Buffer buffer_;
  std::unique_ptr<MappedFile> mapping_;
  uint32_t mapped_document_ = 0;
  size_t counted_bytes_ = 0;
  uint64_t counted_lines_ = 0;
};

}  // namespace

uint64_t scan_text(LocalContext& context, const Feed& feed, Shuffle& target, uint64_t first_unit) {
  const detail::TextSource& source = feed.text.value();
  const MemoryBudget& budget = context.workspace.budget;
  uint64_t total = 0;
  bool has_pipe = false;
  for (uint32_t i = source.first_document; i < source.end_document; ++i) {
    total += weight_of(context.plan.documents[i]);
    has_pipe |= context.plan.documents[i].is_pipe;
  }
  uint64_t split_size = context.settings.split_size;
  if (split_size == 0) {
    split_size = std::clamp(total / (8 * budget.workers()), kSmallestSplit, kLargestSplit);
    split_size = std::min(split_size, budget.read_bytes());
  }

  const Decoding decoding = decoding_of(source.content, context.settings.encoding);
  const std::vector<Split> splits =
      make_splits(context.plan, source, split_size, std::min(split_size, kSmallestMappedFile),
                  [&](uint32_t document) {
                    const InputFile& input = context.plan.documents[document];
                    return start_of_plain_text(*open_stream(input), input, decoding);
                  });
  std::vector<uint64_t> weights;
  weights.reserve(splits.size());
  for (const Split& split : splits) weights.push_back(weight_of(split, context.plan));

  const size_t threads = std::min<uint64_t>(budget.workers(), total / split_size + 1);
  WorkQueue queue(weights, split_size, threads);
  Scan scan{context, feed, source, first_unit, split_size, splits, queue};
  context.progress.begin("reading", has_pipe ? 0 : total);
  run_in_parallel(threads, [&] { Worker(scan, target).run(); });
  queue.rethrow_failure();
  return first_unit + splits.size();
}

}  // namespace quern
