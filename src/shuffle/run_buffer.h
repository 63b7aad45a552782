#pragma once

#include <memory>

#include "shuffle/run.h"

namespace quern {

// Holds records as they come, and arranges them into a run. Records of one key keep their order.
class RunBuffer : public BatchSink {
 public:
  virtual size_t records() const = 0;

  // The memory needed to make a run of what is held.
  virtual size_t footprint() const = 0;

  // Leaves the buffer empty.
  virtual Run take_run() = 0;
};

// The labels of buckets are spread evenly over the numbers below this, however many there are.
inline constexpr size_t kMostBuckets = 1024;

// For the arrangement by hash. It depends on the budget alone, since all collectors must agree.
size_t bucket_count(const MemoryBudget& budget);

// `buckets` is a power of two, and counts only for the arrangement by hash.
std::unique_ptr<RunBuffer> make_run_buffer(const ShuffleSpec& spec, size_t buckets);
std::unique_ptr<RunBuffer> make_bucket_buffer(size_t buckets, unsigned hash_number);

}  // namespace quern
