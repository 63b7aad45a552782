#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "runtime/memory_budget.h"
#include "runtime/progress.h"
#include "shuffle/run.h"
#include "shuffle/spill_file.h"

namespace quern {

// What all shuffles of a process share.
struct Workspace {
  Workspace(size_t memory, unsigned threads, std::string temp, const InputNeeds& input = {})
      : budget(memory, threads, input), temp_folder(std::move(temp)) {}

  MemoryBudget budget;
  std::string temp_folder;
  std::atomic<uint64_t> spilled_bytes{0};
  size_t broadcast_bytes = 0;  // changes only between stages
  // To put the claim to the test: where order is said not to matter, runs are read backwards.
  bool reverses_runs = false;
};

// The records between two stages, as runs in memory or on disk. Collectors add runs, from any
// thread; after `finish`, any number of cursors read partitions, from any thread.
class Shuffle {
 public:
  Shuffle(ShuffleSpec spec, Workspace& workspace) : spec_(std::move(spec)), workspace_(workspace) {}

  const ShuffleSpec& spec() const { return spec_; }
  Workspace& workspace() const { return workspace_; }

  // Runs of one position count in the order in which they are added.
  void add(Run run);

  // Merges runs, on up to `threads` threads, until a cursor can hold a block of each.
  void finish(size_t threads, Progress* progress = nullptr);

  // Adds the records of a finished shuffle with the same spec, sorted by key, to this finished one.
  // Runs of like size are merged, so there are few, and a record is copied few times.
  void absorb(const Shuffle& later);

  std::span<const Run> runs() const { return runs_; }
  // Of the runs that were added, in bytes.
  uint64_t size() const { return size_.load(std::memory_order_relaxed); }

  // The result lies in the run's memory or in `buffer`.
  Str read(const Run& run, const Block& block, Buffer& buffer) const;

  // The shuffle must outlive the cursor.
  std::unique_ptr<Cursor> open(const Partition& partition) const;

 private:
  bool is_flooded() const;
  SpillFile& write_blocks(Run& run);
  void spill(Run& run);
  void lease_index(Run& run);
  // Merges runs of `source` into a run of this shuffle: in memory if `lease` is held, else on disk.
  Run merge(const Shuffle& source, std::span<const Run> runs, MemoryBudget::Lease lease,
            Progress* progress = nullptr);

  ShuffleSpec spec_;
  Workspace& workspace_;
  std::mutex mutex_;
  std::vector<Run> runs_;
  size_t next_to_spill_ = 0;
  size_t largest_block_ = kBlockSize;  // one that ends in a long record is larger than the usual
  std::atomic<uint64_t> size_{0};
  std::mutex spill_mutex_;
  std::optional<SpillFile> spill_;
};

// Divides the shuffles alike, into partitions that suit `threads` threads. There is at least one,
// and as far as the blocks allow, enough to fill `parts` files evenly.
std::vector<Partition> make_partitions(std::span<const Shuffle* const> shuffles, size_t threads,
                                       size_t parts = 1);

}  // namespace quern
