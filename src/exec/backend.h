#pragma once

#include <memory>
#include <string>

#include "output/first_rows.h"
#include "plan/plan.h"
#include "runtime/monitor.h"

namespace quern {

// Of all loops of a plan.
struct Rounds {
  uint64_t count = 0;
  std::string counter;          // that ends a loop, if one does
  std::vector<uint64_t> sizes;  // what each round added to that
};

// What a run did, for the summary and the report.
struct RunTotals {
  std::shared_ptr<const Plan> plan;
  uint64_t rows = 0;                   // of all results
  std::vector<SampledRow> first_rows;  // of the first, and only if a report is wanted
  Rounds rounds;
  uint64_t spilled_bytes = 0;
  std::string where;  // "2 threads"
};

// Runs single stages, and keeps their results. The inputs of the feeds are there when it is called.
class Backend {
 public:
  virtual ~Backend() = default;

  // Runs the stage's own feeds, or those of its loop. The result replaces any earlier one,
  // which is retired.
  virtual void run_stage(StageId stage, bool next_round) = 0;
  // Discards the result of a looping stage, after adding it to the loop's history if there is one.
  virtual void retire(StageId stage) = 0;
  virtual void discard(StageId stage) = 0;
  // Makes a broadcast stage's result ready for the feeds that follow, until it is discarded. If the
  // driver reads it too, its slot is filled in this process.
  virtual void broadcast(StageId stage, bool driver_reads_it) = 0;
  // Writes all results, and commits them together.
  virtual RunTotals write_outputs() = 0;
};

// Runs the stages that the outputs need, loops included, and discards each result once its last
// reader is done.
RunTotals run_plan(const std::shared_ptr<const Plan>& plan, Backend& backend, Monitor& monitor);

inline const std::vector<Feed>& feeds_of(const Stage& stage, bool next_round) {
  return next_round && stage.loop ? stage.loop->feeds : stage.feeds;
}

}  // namespace quern
