#include "exec/partition_scan.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "exec/pipeline.h"
#include "exec/work_queue.h"
#include "output/ordered_writer.h"
#include "output/result_folder.h"
#include "runtime/parallel.h"
#include "runtime/runtime.h"
#include "shuffle/collector.h"

namespace quern {
namespace {

// The inputs that the work is in proportion to.
std::vector<const Shuffle*> read_whole(const Feed& feed, std::span<const Shuffle* const> inputs) {
  std::vector<const Shuffle*> whole;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!feed.looks_up(i)) whole.push_back(inputs[i]);
  }
  return whole;
}

struct Partitions {
  Partitions(LocalContext& context, const Feed& feed, std::span<const Shuffle* const> inputs,
             size_t parts = 1)
      : ranges(feed.limit > 0 ? std::vector<Partition>(1)
                              : make_partitions(read_whole(feed, inputs),
                                                context.workspace.budget.workers(), parts)),
        sizes(ranges.size()) {
    std::ranges::transform(ranges, sizes.begin(), &Partition::bytes);
    context.monitor.timeline.add_partitions(sizes);
  }

  std::vector<Partition> ranges;
  std::vector<uint64_t> sizes;
};

size_t default_parts(const std::vector<uint64_t>& sizes) {
  return std::min(std::reduce(sizes.begin(), sizes.end()) / (256 * kMiB) + 1, kMostParts);
}

// The part that each partition goes into.
std::vector<size_t> share_out(const std::vector<uint64_t>& sizes, size_t parts) {
  const uint64_t part_size = std::reduce(sizes.begin(), sizes.end()) / parts + 1;
  std::vector<size_t> part_of;
  uint64_t before = 0;
  for (const uint64_t size : sizes) {
    part_of.push_back(part_of.empty() ? 0 : (before + size / 2) / part_size);
    before += size;
  }
  return part_of;
}

// Has threads claim units of work, of which `run` sends each through a pipeline to `target`.
uint64_t fill_shuffle(LocalContext& context, const Feed& feed, const std::vector<uint64_t>& sizes,
                      Shuffle& target, uint64_t first_unit,
                      std::function_ref<void(Pipeline&, size_t unit)> run) {
  const size_t threads = std::clamp<size_t>(sizes.size(), 1, context.workspace.budget.workers());
  const bool isolates = feed.source && context.settings.isolates_chunks;
  WorkQueue queue(sizes, 0, threads);
  context.monitor.progress.begin(feed.source ? "reading" : "reducing",
                                 std::reduce(sizes.begin(), sizes.end()));
  run_in_parallel(threads, [&] {
    size_t at = 0;
    try {
      Timeline::Lane lane(context.monitor.timeline);
      Collector collector(target, context.workspace.budget.collect_bytes());
      if (isolates) collector.break_always();
      std::optional<Pipeline> pipeline;
      for (auto claim = queue.claim(false); !claim.empty();
           claim = queue.claim(collector.wants_long_ranges())) {
        for (at = claim.begin; at < claim.end; ++at) {
          if (queue.failed_before({at})) return;
          throw_if_cancelled();
          collector.enter({first_unit + at}, {first_unit + at + 1});
          if (!pipeline || isolates) pipeline.emplace(feed, collector);
          run(*pipeline, at);
          context.monitor.progress.advance(sizes[at]);
          lane.end_task(feed.source ? "map" : "reduce", sizes[at]);
        }
      }
      collector.finish();
      lane.end_task("arrange", 0);
      lane.finish();
    } catch (...) {
      queue.fail({at});
    }
  });
  queue.rethrow_failure();
  return first_unit + sizes.size();
}

}  // namespace

uint64_t scan_partitions(LocalContext& context, const Feed& feed,
                         std::span<const Shuffle* const> inputs, Shuffle& target,
                         uint64_t first_unit) {
  const Partitions work(context, feed, inputs);
  return fill_shuffle(
      context, feed, work.sizes, target, first_unit,
      [&](Pipeline& pipeline, size_t unit) { pipeline.read(inputs, work.ranges[unit]); });
}

uint64_t scan_source(LocalContext& context, const Feed& feed, Shuffle& target,
                     uint64_t first_unit) {
  const detail::OwnSource& source = feed.source.value();
  const std::vector<uint64_t> sizes(source.splits, std::max<uint64_t>(source.split_bytes, 1));
  return fill_shuffle(context, feed, sizes, target, first_unit,
                      [](Pipeline& pipeline, size_t unit) { pipeline.map_split(unit); });
}

ResultEncoder::Rows write_partitions(LocalContext& context, const Output& output,
                                     std::span<const Shuffle* const> inputs,
                                     Destination& destination) {
  const Settings& settings = context.settings;
  const size_t memory = context.workspace.budget.collect_bytes();
  const Partitions work(context, output.feed, inputs, settings.parts);
  const size_t threads = std::min<size_t>(context.workspace.budget.workers(), work.sizes.size());
  const size_t parts = settings.parts > 0 ? settings.parts : default_parts(work.sizes);
  const std::vector<size_t> part_of = share_out(work.sizes, parts);
  WorkQueue queue(work.sizes, 0, threads);
  context.monitor.progress.begin("writing", std::reduce(work.sizes.begin(), work.sizes.end()));

  destination.begin(output);
  size_t part = 0;
  Framer framer(settings.is_one_list(), [&](Str bytes) { destination.write(part, bytes); });
  OrderedWriter writer(
      [&](size_t partition, Str bytes) {
        part = part_of[partition];
        framer.write(bytes);
      },
      memory / 2 * threads);
  std::atomic<uint64_t> count{0};
  FirstRows first_rows;
  run_in_parallel(threads, [&] {
    size_t at = 0;
    try {
      Timeline::Lane lane(context.monitor.timeline);
      ResultEncoder encoder(output, context.plan.documents, settings, memory,
                            [&](Str bytes) { writer.write(at, bytes); });
      Pipeline pipeline(output.feed, encoder);
      for (auto claim = queue.claim(false); !claim.empty(); claim = queue.claim(false)) {
        for (at = claim.begin; at < claim.end; ++at) {
          pipeline.read(inputs, work.ranges[at]);
          ResultEncoder::Rows rows = encoder.flush();
          writer.finish(at);
          count += rows.count;
          first_rows.add(at, std::move(rows.first));
          context.monitor.progress.advance(work.sizes[at]);
          lane.end_task("write", work.sizes[at]);
        }
      }
      lane.finish();
    } catch (...) {
      queue.fail({at});
      writer.abandon_after(at);
    }
  });
  queue.rethrow_failure();
  framer.close();
  destination.end(parts);
  return {count, first_rows.rows()};
}

}  // namespace quern
