#include "local/partition_scan.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/parallel.h"
#include "local/ordered_writer.h"
#include "local/work_queue.h"
#include "plan/first_rows.h"
#include "plan/pipeline.h"
#include "plan/row_format.h"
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

struct PartitionQueue {
  PartitionQueue(LocalContext& context, const Feed& feed, std::span<const Shuffle* const> inputs,
                 const std::string& activity, size_t parts = 1)
      : partitions(feed.limit > 0 ? std::vector<Partition>(1)
                                  : make_partitions(read_whole(feed, inputs),
                                                    context.workspace.budget.workers(), parts)),
        threads(std::min<size_t>(context.workspace.budget.workers(), partitions.size())),
        queue(sizes(), 0, threads) {
    const std::vector<uint64_t> all = sizes();
    context.monitor.progress.begin(activity, std::reduce(all.begin(), all.end()));
    context.monitor.timeline.add_partitions(all);
  }

  std::vector<uint64_t> sizes() const {
    std::vector<uint64_t> bytes(partitions.size());
    std::ranges::transform(partitions, bytes.begin(), &Partition::bytes);
    return bytes;
  }

  std::vector<Partition> partitions;
  size_t threads;
  WorkQueue queue;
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

}  // namespace

uint64_t scan_partitions(LocalContext& context, const Feed& feed,
                         std::span<const Shuffle* const> inputs, Shuffle& target,
                         uint64_t first_unit) {
  PartitionQueue work(context, feed, inputs, "reducing");
  run_in_parallel(work.threads, [&] {
    size_t at = 0;
    try {
      Timeline::Lane lane(context.monitor.timeline);
      Collector collector(target, context.workspace.budget.collect_bytes());
      Pipeline pipeline(feed, collector);
      for (auto claim = work.queue.claim(false); !claim.empty();
           claim = work.queue.claim(collector.wants_long_stretches())) {
        for (at = claim.begin; at < claim.end; ++at) {
          if (work.queue.failed_before({at})) return;
          collector.enter({first_unit + at}, {first_unit + at + 1});
          pipeline.read(inputs, work.partitions[at]);
          context.monitor.progress.advance(work.partitions[at].bytes);
          lane.end_task("reduce", work.partitions[at].bytes);
        }
      }
      collector.finish();
      lane.end_task("arrange", 0);
      lane.finish();
    } catch (...) {
      work.queue.fail({at});
    }
  });
  work.queue.rethrow_failure();
  return first_unit + work.partitions.size();
}

RunTotals write_partitions(LocalContext& context, std::span<const Shuffle* const> inputs,
                           Destination& destination) {
  const Output& output = context.plan.output.value();
  PartitionQueue work(context, output.feed, inputs, "writing", context.settings.parts);
  const std::vector<uint64_t> sizes = work.sizes();
  const size_t parts = context.settings.parts > 0 ? context.settings.parts : default_parts(sizes);
  const std::vector<size_t> part_of = share_out(sizes, parts);
  size_t part = 0;
  Framer framer(context.settings.format, [&](Str text) { destination.write(part, text); });
  OrderedWriter writer(
      [&](size_t partition, Str text) {
        part = part_of[partition];
        framer.write(text);
      },
      context.workspace.budget.collect_bytes() / 2 * work.threads);
  std::atomic<uint64_t> rows{0};
  FirstRows first_rows;
  run_in_parallel(work.threads, [&] {
    size_t at = 0;
    try {
      Timeline::Lane lane(context.monitor.timeline);
      const auto formatter =
          make_row_formatter(context.settings.format, context.plan, context.workspace.budget,
                             [&](Str text) { writer.write(at, text); });
      RowSampler sampler(context.plan.documents, formatter.get());
      const auto cells = output.table.rows(sampler.if_wanted(context.settings));
      Pipeline pipeline(output.feed, *cells);
      for (auto claim = work.queue.claim(false); !claim.empty(); claim = work.queue.claim(false)) {
        for (at = claim.begin; at < claim.end; ++at) {
          pipeline.read(inputs, work.partitions[at]);
          cells->flush();
          rows += formatter->flush();
          writer.finish(at);
          first_rows.add(at, sampler.take());
          context.monitor.progress.advance(work.partitions[at].bytes);
          lane.end_task("write", work.partitions[at].bytes);
        }
      }
      lane.finish();
    } catch (...) {
      work.queue.fail({at});
      writer.abandon_after(at);
    }
  });
  work.queue.rethrow_failure();
  framer.close();
  destination.commit(parts);
  return {.rows = rows, .first_rows = first_rows.rows()};
}

}  // namespace quern
