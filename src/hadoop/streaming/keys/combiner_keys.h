#pragma once

#include "hadoop/streaming/keys/sorter.h"

// Hadoop trusts a combiner to give back the keys that it was given. Where it does not, equal keys
// reach the reducers apart. These checks stop such a job.

namespace quern::streaming {

// Passes on a mapper's pairs. Throws at a key that `split`, the way in which a combiner's lines
// are read, would cut in two.
class WholeKeyCheck : public PairSink {
 public:
  WholeKeyCheck(const LineSplit& split, PairSink& next) : split_(split), next_(next) {}

  void push(Pairs pairs) override;

 private:
  const LineSplit& split_;
  PairSink& next_;
};

// Throws if combiners have left a key with more than one reducer. It reads all of `combined`, so
// call it only if a ShuffleWriter has seen a stray key.
void check_one_reducer_per_key(const Sorting& sorting, const Shuffle& combined);

}  // namespace quern::streaming
