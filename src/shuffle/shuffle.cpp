#include "shuffle/shuffle.h"

#include <algorithm>

#include <ranges>
#include "runtime/parallel.h"
#include "runtime/runtime.h"
#include "shuffle/block_index.h"
#include "shuffle/cursors.h"
#include "shuffle/run_builder.h"

namespace quern {
namespace {

uint64_t size_of(std::span<const Run> runs) {
  uint64_t size = 0;
  for (const Run& run : runs) {
    for (const Block& block : run.blocks) size += block.bytes();
  }
  return size;
}

}  // namespace

// What fits is then too small a part to matter, and its memory does more good as spare pages.
bool Shuffle::is_flooded() const { return size() > 3 * workspace_.budget.pool_bytes(); }

void Shuffle::add(Run run) {
  if (run.blocks.empty()) return;
  size_ += run.memory.size();
  const uint32_t largest = std::ranges::max(run.blocks | std::views::transform(&Block::size));
  if (!is_flooded()) run.lease = workspace_.budget.try_lease(run.memory.size());
  if (!run.lease) spill(run);
  std::unique_lock lock(mutex_);
  if (largest > 3 * kBlockSize) largest_block_ = std::max<size_t>(largest_block_, largest);
  runs_.push_back(std::move(run));
  // Runs in memory also make way as the indexes of spilled ones grow.
  while (next_to_spill_ < runs_.size() && (is_flooded() || workspace_.budget.is_overdrawn())) {
    const size_t place = next_to_spill_++;
    if (runs_[place].memory.data() == nullptr) continue;
    Run evicted = std::move(runs_[place]);
    lock.unlock();
    spill(evicted);
    lock.lock();
    runs_[place] = std::move(evicted);
  }
}

SpillFile& Shuffle::write_blocks(Run& run) {
  std::unique_lock lock(spill_mutex_);
  SpillFile& file = spill_ ? *spill_ : spill_.emplace(workspace_.temp_folder);
  lock.unlock();
  file.write(run.blocks, run.memory.data());
  for (const Block& block : run.blocks) workspace_.spilled_bytes += block.spilled_size;
  run.memory = {};
  return file;
}

void Shuffle::spill(Run& run) {
  SpillFile& file = write_blocks(run);
  if (workspace_.budget.has_large_index()) {
    std::vector<Block> index;
    for (Block& block : run.blocks) append_to_index(index, std::move(block), file);
    run.blocks = {write_index_page(index, file)};
  }
  lease_index(run);
}

void Shuffle::lease_index(Run& run) {
  run.blocks.shrink_to_fit();
  size_t bytes = 0;
  // Making partitions takes a pointer to each block.
  for (const Block& block : run.blocks)
    bytes += sizeof(Block) + sizeof(void*) + block.label.capacity();
  run.lease = workspace_.budget.lease_for_index(bytes);
}

void Shuffle::finish(size_t threads, Progress* progress) {
  std::ranges::stable_sort(runs_, {}, &Run::position);
  if (workspace_.reverses_runs && !spec_.order_matters) std::ranges::reverse(runs_);
  if (spec_.arrangement == Arrangement::as_emitted) {
    uint64_t number = 0;
    for (Run& run : runs_) {
      for (Block& block : run.blocks) block.label = number_label(number++);
    }
  }
  if (spec_.arrangement != Arrangement::by_key) return;

  const size_t most_runs =
      std::max<size_t>(workspace_.budget.read_bytes() / (2 * largest_block_), 2);
  while (spill_ && runs_.size() > most_runs) {
    // Only neighbours are merged, which keeps values in input order, and only as many as must be.
    const size_t excess = runs_.size() - most_runs;
    const size_t width = std::clamp(excess / threads + 2, size_t{2}, most_runs);
    // Each merge leaves `width - 1` runs fewer.
    std::vector<Run> merged(std::min((excess + width - 2) / (width - 1), runs_.size() / width));
    if (progress != nullptr)
      progress->begin("merging", size_of(std::span(runs_).first(merged.size() * width)));
    for_each_in_parallel(merged.size(), threads, [&](size_t i) {
      const std::span<Run> neighbours = std::span(runs_).subspan(i * width, width);
      merged[i] = merge(*this, neighbours, {}, progress);
      for (Run& run : neighbours) run = {};
    });
    const auto rest = runs_.begin() + static_cast<ptrdiff_t>(merged.size() * width);
    std::move(rest, runs_.end(), std::back_inserter(merged));
    runs_ = std::move(merged);
  }
}

void Shuffle::absorb(const Shuffle& later) {
  const auto merged = [this](const Shuffle& source, std::span<const Run> runs) {
    return merge(source, runs, workspace_.budget.try_lease(size_of(runs)));
  };
  if (later.runs_.empty()) return;
  runs_.push_back(merged(later, later.runs_));
  while (runs_.size() > 1) {
    const std::span<Run> last_two = std::span(runs_).last(2);
    if (last_two[0].blocks.size() > 2 * last_two[1].blocks.size()) return;
    last_two[0] = merged(*this, last_two);
    runs_.pop_back();
  }
}

Run Shuffle::merge(const Shuffle& source, std::span<const Run> runs, MemoryBudget::Lease lease,
                   Progress* progress) {
  constexpr size_t kSpilledAtOnce = 8 * kBlockSize;
  const bool in_memory = lease != nullptr;
  RunBuilder builder(Buffer(in_memory ? size_of(runs) : kSpilledAtOnce + kBlockSize));
  Run merged;
  const bool is_paged =
      workspace_.budget.has_large_index() || size_of(runs) > 16 * workspace_.budget.pool_bytes();
  const auto spill_built = [&] {
    if (progress != nullptr) progress->advance(builder.size());
    Run part = builder.take_run();
    SpillFile& file = write_blocks(part);
    for (Block& block : part.blocks) {
      is_paged ? append_to_index(merged.blocks, std::move(block), file)
               : merged.blocks.push_back(std::move(block));
    }
    builder = RunBuilder(Buffer(kSpilledAtOnce + kBlockSize));
  };
  const auto cursor = merge_runs(source, runs, {});
  for (Batch batch = cursor->next(); !batch.empty(); batch = cursor->next()) {
    for (const Record& record : batch) {
      if (builder.size() >= kSpilledAtOnce && !in_memory) spill_built();
      builder.add(record);
    }
  }
  if (in_memory) {
    merged = builder.take_run();
    merged.lease = std::move(lease);
  } else {
    spill_built();
    lease_index(merged);
  }
  merged.position = runs.front().position;
  return merged;
}

Str Shuffle::read(const Run& run, const Block& block, Buffer& buffer) const {
  throw_if_cancelled();
  if (block.spilled_size == 0) return {run.memory.data() + block.offset, block.size};
  return spill_->read(block, buffer);
}

std::unique_ptr<Cursor> Shuffle::open(const Partition& partition) const {
  if (spec_.arrangement == Arrangement::as_emitted) return concatenate_runs(*this, partition);
  if (spec_.arrangement == Arrangement::by_hash) {
    if (!spec_.combiner)
      return group_by_hash(concatenate_runs(*this, partition), spec_, workspace_);
    return combine_by_hash(concatenate_runs(*this, partition), partition.bytes, spec_, workspace_);
  }
  return merge_runs(*this, runs_, partition);
}

std::vector<Partition> make_partitions(std::span<const Shuffle* const> shuffles, size_t threads,
                                       size_t parts) {
  std::vector<const Block*> blocks;
  uint64_t total = 0;
  size_t runs_to_merge = 0;
  for (const Shuffle* shuffle : shuffles) {
    for (const Run& run : shuffle->runs()) {
      for (const Block& block : run.blocks) {
        blocks.push_back(&block);
        total += block.bytes();
      }
    }
    if (shuffle->spec().arrangement == Arrangement::by_key) runs_to_merge += shuffle->runs().size();
  }
  std::ranges::sort(blocks, {}, &Block::label);

  // Small enough to share out evenly and to stay in the cache, but a merge reads part of a block
  // in vain at each end of each run.
  const uint64_t edges = runs_to_merge * kBlockSize;
  const uint64_t even_share = total / (8 * threads);
  uint64_t target = std::max<uint64_t>(
      {std::min<uint64_t>(even_share, 256 * kKiB), std::clamp(even_share, edges, 4 * edges),
       std::min(shuffles[0]->workspace().budget.read_bytes() / 64, 64 * kKiB)});
  if (parts > 1) target = std::min(target, total / (8 * parts));
  std::vector<Partition> partitions(1);
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (partitions.back().bytes > target && blocks[i]->label != blocks[i - 1]->label) {
      partitions.back().end = blocks[i]->label;
      partitions.push_back({.begin = blocks[i]->label});
    }
    partitions.back().bytes += blocks[i]->bytes();
  }
  return partitions;
}

}  // namespace quern
