#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace quern {

// What the input needs of a budget, beside the engine.
struct InputNeeds {
  size_t list_bytes = 0;     // for the list of files
  bool has_windows = false;  // some decompressor may need megabytes; see window_pool.h
};

// Divides the one budget of a run, and sets the limits of its Runtime. Half goes
// to the workers in equal shares, for reading, tables and sort buffers. The other half is for
// finished runs, freed pages that wait to be used again, and decompressors. Thread-safe.
class MemoryBudget {
 public:
  // Bytes taken from the pool for finished runs, and returned when the last copy is destroyed.
  using Lease = std::shared_ptr<void>;

  MemoryBudget(size_t total, unsigned wanted_workers, const InputNeeds& input = {});

  // Fewer than were wanted if their shares would be too small to work with.
  unsigned workers() const { return workers_; }

  // The parts of one worker's share.
  size_t collect_bytes() const { return share_ / 4 * 3; }  // tables and sort buffers
  size_t read_bytes() const { return share_ / 4; }         // input text, or blocks being merged

  size_t pool_bytes() const { return spare_pages_ * 3; }  // finished runs

  // Null if the pool has no room: the run is then spilled.
  Lease try_lease(size_t bytes);

  // For the index of a spilled run. It may overdraw the pool.
  Lease lease_for_index(size_t bytes);
  // If so, further indexes are spilled too.
  bool has_large_index() const { return index_bytes_ > static_cast<ptrdiff_t>(pool_bytes() / 4); }
  bool is_overdrawn() const { return pool_left_ < 0; }

 private:
  void count_index(ptrdiff_t bytes);

  unsigned workers_;
  size_t share_;
  size_t spare_pages_;
  std::atomic<ptrdiff_t> all_pages_;
  std::atomic<ptrdiff_t> pool_left_;
  std::atomic<ptrdiff_t> index_bytes_{0};
};

}  // namespace quern
