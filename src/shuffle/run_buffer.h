#pragma once

#include <memory>

#include "shuffle/run.h"

namespace quern {

// Holds records as they come, and arranges them into a run. Records of one key keep their order.
class RunBuffer : public Sink {
 public:
  virtual size_t records() const = 0;

  // The memory needed to make a run of what is held.
  virtual size_t footprint() const = 0;

  // Leaves the buffer empty.
  virtual Run take_run() = 0;
};

// For the arrangements by key and as emitted.
std::unique_ptr<RunBuffer> make_sort_buffer(const ShuffleSpec& spec);

// For the arrangement by hash. `buckets` is a power of two.
std::unique_ptr<RunBuffer> make_bucket_buffer(size_t buckets);

}  // namespace quern
