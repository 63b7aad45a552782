#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "shuffle/run.h"

namespace quern {

// Brings the values of equal keys together in memory, so that each key is stored and sorted once.
// The values of a key keep their order.
class Aggregator : public BatchSink {
 public:
  virtual size_t keys() const = 0;

  // The memory needed to take another batch and then be drained.
  virtual size_t footprint() const = 0;

  // Gives up all that it holds: either as a sorted run, or to `store` in no order.
  virtual std::optional<Run> drain(std::function_ref<void(Batch)> store) = 0;
};

// Packs the values of each key end to end, and gives a run. If there is a combiner, it folds them.
std::unique_ptr<Aggregator> make_group_table(const ShuffleSpec& spec);

}  // namespace quern
