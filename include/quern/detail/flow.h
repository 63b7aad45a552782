#pragma once

#include <quern/counter.h>
#include <quern/detail/feed.h>
#include <quern/detail/rows.h>

namespace quern {

struct Plan;
struct ShuffleSpec;

// When an iteration ends: at whichever comes first. Give at least one.
struct Until {
  std::optional<Counter> unchanged;  // a round has added nothing to this counter
  uint64_t rounds = 0;
  // A round has changed the values by no more than this, added up over all keys. Without `rounds`,
  // the job fails if a thousand have not come to that.
  std::optional<double> tolerance;
};

namespace detail {

class BroadcastTable;

// Where the functions of later stages find a stage's result. The back end fills it before they run.
struct BroadcastSlot {
  StageId stage = 0;
  const BroadcastTable* table = nullptr;

  // The key's encoded values, end to end; empty if it has none. Thread-safe.
  PaddedStr find(PaddedStr key) const;
  // The same, for the key Unit.
  PaddedStr only() const;
};

[[noreturn]] void fail_total_of_nothing();

// Pairs<K, V> without its types: feeds that have not reached a shuffle yet. Its methods add stages
// to the plan, and are compiled once.
class Flow {
 public:
  // What is known about the records.
  struct Facts {
    bool ordered = false;          // they are in the order in which to write them
    bool order_is_unused = false;  // records that have the same key are alike, or there are none
    bool one_per_input = false;    // each record, or group, of the feed's input gives just one
  };
  static constexpr Facts kKeepsAll{true, true, true};

  Flow(Plan& plan, Feed feed, Facts facts);

  // `kept` says which facts survive the step.
  Flow then(const Factory<RecordOperator>& step, Facts kept) const;
  // Tells it what the types of its records imply.
  Flow typed(KeyWriter write_key, bool values_are_alike) const;
  Flow concat(const Flow& other) const;
  // For the result of `grouped`.
  Flow filtered(ValueFilter filter) const;

  std::shared_ptr<const BroadcastSlot> broadcast() const;
  // Its steps may look keys up in that.
  Flow using_broadcast(const BroadcastSlot& slot) const;

  Flow combined(std::shared_ptr<const Combiner> combiner) const;
  Flow grouped() const;
  // `rank` turns a record of values into one for each, under its rank.
  Flow grouped_by_rank(Factory<RecordOperator> rank, bool ties_are_alike) const;
  Flow sorted() const;
  Flow in_input_order() const;
  Flow top(uint64_t count) const;
  // For a tolerance, `changes(before, after)` gives doubles under the key Unit. Both of its
  // arguments can be read as groups.
  Flow iterated(const Until& until, std::function_ref<Flow(const Flow&)> round,
                std::function_ref<Flow(const Flow& before, const Flow& after)> changes) const;
  Flow accumulated(const std::shared_ptr<const Combiner>& combiner, const Until& until,
                   std::function_ref<Flow(const Flow& latest, const Flow& earlier)> round) const;

  // Every input is the result of `grouped`, or an argument of the round of `accumulated`. See Feed
  // for `looked_up`.
  static Flow reduced(std::span<const Flow> inputs, uint64_t looked_up,
                      Factory<GroupOperator> reduce, bool keeps_keys);

  // `name` is empty for a job's only result.
  void write(Str name, Table table) const;

 private:
  StageId add_stage(const char* purpose, const ShuffleSpec& spec) const;
  Flow read_back(StageId stage, bool order_is_unused) const;

  Plan* plan_;
  std::vector<Feed> feeds_;
  Facts facts_;
  KeyWriter write_key_ = nullptr;  // null if the keys are not those of a Pairs
};

}  // namespace detail
}  // namespace quern
