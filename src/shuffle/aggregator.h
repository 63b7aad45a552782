#pragma once

#include <memory>

#include "shuffle/spec.h"

namespace quern {

// Brings the values of equal keys together in memory, so that each key is stored and sorted once.
// Push records, then read it to the end as a cursor, which empties it for the next round. Keys come
// out in no order, and the values of each in the order they came.
class Aggregator : public Sink, public Cursor {
 public:
  virtual size_t keys() const = 0;

  // The memory needed to take another batch and then be read.
  virtual size_t footprint() const = 0;
};

// Keeps one combined value beside each key. Requires a combiner with a state size.
std::unique_ptr<Aggregator> make_combine_table(const Combiner& combiner, size_t expected_keys);

// Packs the values of each key end to end. If there is a combiner, it folds them.
std::unique_ptr<Aggregator> make_group_table(const ShuffleSpec& spec);

}  // namespace quern
