#pragma once

#include <string>
#include <vector>

#include "exec/backend.h"
#include "hadoop/backend/remote_files.h"
#include "input/chunk.h"
#include "input/splits.h"
#include "shuffle/key_census.h"
#include "shuffle/run.h"

// What the client tells its tasks, and what they tell it.

namespace quern {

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
};

// Names a feed of the plan.
struct FeedId {
  static constexpr StageId kOutput = SIZE_MAX;

  StageId stage = kOutput;
  bool next_round = false;
  size_t index = 0;  // among the stage's feeds, or among the outputs

  const Feed& in(const Plan& plan) const {
    return stage == kOutput ? plan.outputs.at(index).feed
                            : feeds_of(plan.stages.at(stage), next_round).at(index);
  }

  // The place in the stage's input of one of the feed's splits or partitions.
  Position position_of(uint64_t unit) const { return {(uint64_t{index} << 40) + unit}; }
};

// Where the result of a broadcast stage is.
struct StoredBroadcast {
  StageId stage = 0;
  std::vector<RemoteBytes> runs;
};

// What all tasks of one Hadoop job share.
struct JobStep {
  uint64_t memory = 0;
  // With no reducers, the maps store their runs. Otherwise the reducers run `reader` on them.
  size_t reducers = 0;
  FeedId reader;
  // The first label of each partition but the first. There may be too few to use every reducer.
  std::vector<std::string> boundaries;
  std::vector<StoredBroadcast> broadcasts;

  std::optional<Partition> partition(size_t reducer) const {
    if (reducer > boundaries.size()) return std::nullopt;
    return Partition{reducer == 0 ? "" : boundaries[reducer - 1],
                     reducer == boundaries.size() ? "" : boundaries[reducer]};
  }
};

struct MapWork {
  enum class Kind : uint8_t {
    summarize,  // `splits`, for the feed's carry
    map,        // `splits`, or `own_splits`
    forward,    // `stored` runs
  };

  Kind kind = Kind::forward;
  size_t input = 0;  // of the step's reader
  FeedId feed;
  uint64_t first_split = 0;  // its number in the feed
  std::vector<Split> splits;
  uint64_t own_splits = 0;           // how many, of a source of the user's own
  std::vector<std::string> carried;  // into each split, if the feed has a carry
  std::vector<RemoteBytes> stored;
};

// About this many bytes follow this label.
struct Sample {
  std::string label;
  uint64_t bytes = 0;
};

struct SplitSummary {
  uint64_t split = 0;
  Chunk::Summary summary;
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
  std::vector<SampledRow> first_rows;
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
