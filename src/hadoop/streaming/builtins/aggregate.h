#pragma once

#include "hadoop/streaming/keys/pairs.h"
#include "shuffle/shuffle.h"

// Reducers that give one pair for each key of their sorted input.

namespace quern::streaming {

// `-reducer aggregate`: a key is "Type:id", and the type says what to do with its values.
void aggregate(PairSource& source, PairSink& sink, Workspace& workspace);

// LongSumReducer.
void sum_values(PairSource& source, PairSink& sink, Workspace& workspace);

}  // namespace quern::streaming
