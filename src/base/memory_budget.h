#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace quern {

// Divides the one budget of a run. Half goes to the workers in equal shares, for reading, tables
// and sort buffers. An eighth is for freed pages that wait to be used again. The rest is a pool for
// finished runs; a run that does not fit is spilled. Thread-safe.
class MemoryBudget {
 public:
  // Bytes taken from the pool, and returned when the last copy is destroyed.
  using Lease = std::shared_ptr<void>;

  MemoryBudget(size_t total, unsigned wanted_workers);

  // Fewer than were wanted if their shares would be too small to work with.
  unsigned workers() const { return workers_; }

  // The parts of one worker's share.
  size_t collect_bytes() const { return share_ / 4 * 3; }  // tables and sort buffers
  size_t read_bytes() const { return share_ / 4; }         // input text, or blocks being merged

  // Null if the pool has no room.
  Lease try_lease(size_t bytes);

 private:
  unsigned workers_;
  size_t share_;
  std::atomic<size_t> pool_left_;
};

}  // namespace quern
