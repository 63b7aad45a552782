#pragma once

#include <string>
#include <vector>

#include "hadoop/remote_files.h"
#include "plan/backend.h"
#include "plan/chunk.h"
#include "plan/splits.h"
#include "shuffle/key_census.h"

// What the client tells its tasks, and what they tell it.

namespace quern {

inline auto fields_of(Split& s) {
  return std::tie(s.document, s.end_document, s.is_range, s.text_start, s.begin, s.end, s.is_last);
}

// Set for a task's process. It names the folder that holds the program and the manifest.
inline constexpr const char* kBundleVariable = "QUERN_TASK_BUNDLE";
// A task's ends of the channel. Its standard streams are left to the user's code.
inline constexpr int kFromShim = 3;
inline constexpr int kToShim = 4;

// What the job function learned about files, in the order it asked, so that a task can build the
// same plan; and where the plan's documents are.
struct Manifest {
  std::vector<FileList> listings;
  std::vector<std::string> side_files;
  std::vector<RemoteBytes> documents;

  auto fields() { return std::tie(listings, side_files, documents); }
};

// Names a feed of the plan.
struct FeedId {
  static constexpr StageId kOutput = SIZE_MAX;

  StageId stage = kOutput;
  bool next_round = false;
  size_t index = 0;

  const Feed& in(const Plan& plan) const {
    return stage == kOutput ? plan.output.value().feed
                            : feeds_of(plan.stages.at(stage), next_round).at(index);
  }

  // The place in the stage's input of one of the feed's splits or partitions.
  Position position_of(uint64_t unit) const { return {(uint64_t{index} << 40) + unit}; }

  auto fields() { return std::tie(stage, next_round, index); }
};

// What all tasks of one Hadoop job share.
struct JobStep {
  uint64_t memory = 0;
  // With no reducers, the maps store their runs. Otherwise the reducers run `reader` on them.
  size_t reducers = 0;
  FeedId reader;
  // The first label of each partition but the first. There may be too few to use every reducer.
  std::vector<std::string> boundaries;

  std::optional<Partition> partition(size_t reducer) const {
    if (reducer > boundaries.size()) return std::nullopt;
    return Partition{reducer == 0 ? "" : boundaries[reducer - 1],
                     reducer == boundaries.size() ? "" : boundaries[reducer]};
  }

  auto fields() { return std::tie(memory, reducers, reader, boundaries); }
};

struct MapWork {
  enum class Kind : uint8_t {
    summarize,  // `splits`, for the feed's carry
    map,        // `splits`
    forward,    // `stored` runs
  };

  Kind kind = Kind::forward;
  size_t input = 0;  // of the step's reader
  FeedId feed;
  uint64_t first_split = 0;  // its number in the feed
  std::vector<Split> splits;
  std::vector<std::string> carried;  // into each split, if the feed has a carry
  std::vector<RemoteBytes> stored;

  auto fields() { return std::tie(kind, input, feed, first_split, splits, carried, stored); }
};

// About this many bytes follow this label.
struct Sample {
  std::string label;
  uint64_t bytes = 0;

  auto fields() { return std::tie(label, bytes); }
};

struct SplitSummary {
  uint64_t split = 0;
  Chunk::Summary summary;

  auto fields() { return std::tie(split, summary); }
};

// Committed with the task's other files, so that a task that ran twice counts once.
struct TaskReport {
  bool is_reducer = false;
  size_t number = 0;
  TaskSpan span;
  std::vector<uint64_t> counters;    // in the order of the plan's
  std::vector<std::string> surveys;  // likewise
  uint64_t rows = 0;
  uint64_t spilled_bytes = 0;
  std::vector<Sample> samples;  // of the runs that it stored
  std::vector<SplitSummary> summaries;
  // These two only if a report is wanted.
  std::vector<KeySample> keys;  // of each stage
  std::vector<Report::Row> first_rows;

  auto fields() {
    return std::tie(is_reducer, number, span, counters, rows, spilled_bytes, samples, summaries,
                    keys, first_rows, surveys);
  }
};

// Besides part files, a job's output holds this folder, with files named by these prefixes.
inline constexpr Str kTaskFolder = "/tasks";
inline constexpr Str kReportPrefix = "report-";
inline constexpr Str kRunsPrefix = "runs-";
inline constexpr Str kSkippedPrefix = "skipped-";

// The kinds of failure that a task reports. The first would only happen again.
inline constexpr Str kFatal = "fatal";
inline constexpr Str kRetried = "retried";

}  // namespace quern
