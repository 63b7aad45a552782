#pragma once

#include <memory>
#include <string>

#include "base/monitor.h"
#include "plan/plan.h"
#include "report/report.h"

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
  uint64_t rows = 0;
  std::vector<Report::Row> first_rows;  // only if a report is wanted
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
  virtual RunTotals write_output() = 0;
};

// Runs the stages that the output needs, loops included, and discards each result once its last
// reader is done.
RunTotals run_plan(const std::shared_ptr<const Plan>& plan, Backend& backend, Monitor& monitor);

inline const std::vector<Feed>& feeds_of(const Stage& stage, bool next_round) {
  return next_round && stage.loop ? stage.loop->feeds : stage.feeds;
}

}  // namespace quern
