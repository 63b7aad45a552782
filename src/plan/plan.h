#pragma once

#include <quern/detail/flow.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shuffle/spec.h"
#include "storage/input_files.h"
#include "tables/survey.h"

namespace quern {

using detail::Feed;
using detail::StageId;

// After its feeds have run, a stage with a loop is replaced, round after round, by what `feeds`
// make of it.
struct Loop {
  Until until;
  std::vector<Feed> feeds;
  StageId end = 0;  // the stages after the looping one, up to this, were added by the round
  // If set, what a round replaces is added to this stage, and in the end so is what the last made.
  std::optional<StageId> history;
  // For a tolerance: the broadcast stage that holds how far the round has moved the values.
  std::optional<StageId> change;
};

// Feeds, and the shuffle that they fill.
struct Stage {
  const char* purpose;  // "combine", for one
  std::vector<Feed> feeds;
  ShuffleSpec spec;
  detail::KeyWriter write_key = nullptr;  // may be null
  std::optional<Loop> loop;
  std::optional<StageId> history_of;                 // see Loop; such a stage has no feeds
  std::shared_ptr<detail::BroadcastSlot> broadcast;  // set if it is read through that alone
};

struct Output {
  std::string name;  // empty if it is the only one
  Feed feed;         // reads one stage, or the groups of several, in order
  detail::Table table;
};

// Whether it can name a result, which becomes a folder or a table.
bool is_output_name(Str name);

// All that a job does. It depends on the command line and the list of files alone, so another
// process that runs the job function gets the same plan, with the same numbers for its stages.
struct Plan {
  FileList documents;
  std::vector<Stage> stages;  // the feeds of a stage read only earlier ones
  std::vector<Output> outputs;
  uint64_t top = 0;
  std::map<std::string, Counter> counters;
  std::vector<std::function<void()>> checks;  // for when every stage has run
  std::vector<std::shared_ptr<Survey>> surveys;

  // Call it when no source is partly read, and before any of the result is delivered.
  void check_surveys() const {
    for (const auto& survey : surveys) survey->check();
  }
};

// The stages that must have run before a feed can: those it reads, and its broadcasts.
std::vector<StageId> stages_needed(const Feed& feed);

// The stages that have to run anew in each round of a stage's loop.
std::vector<StageId> stages_of_round(const Plan& plan, StageId looping);

// A feed that will run, and where it stands.
struct FeedUse {
  const Feed* feed;
  std::optional<StageId> fills;  // none for an output
  bool repeats;                  // may run in every round of a loop
};

// The feeds that the outputs depend on.
std::vector<FeedUse> feeds_in_use(const Plan& plan);

// The stages that they depend on, in order.
std::vector<StageId> stages_in_use(const Plan& plan);

// "2. combine", by its place among those.
std::string stage_name(const Plan& plan, StageId id);

// Checks a plan that the job function has finished, and relaxes each shuffle as far as its readers
// allow.
void finish_plan(Plan& plan);

}  // namespace quern
