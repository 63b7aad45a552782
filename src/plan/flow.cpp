#include <quern/detail/flow.h>

#include "base/fail.h"
#include "plan/plan.h"

namespace quern::detail {
namespace {

void require_an_end(const Until& until, Str method) {
  if (until.unchanged || until.rounds > 0) return;
  fail("{}() would never end: give it a counter or a number of rounds", method);
}

}  // namespace

Flow::Flow(Plan& plan, Feed feed, Facts facts)
    : plan_(&plan), feeds_{std::move(feed)}, facts_(facts) {}

StageId Flow::add_stage(const char* purpose, const ShuffleSpec& spec) const {
  plan_->stages.push_back({purpose, feeds_, spec, write_key_});
  return plan_->stages.size() - 1;
}

Flow Flow::read_back(StageId stage, bool order_is_moot) const {
  return {*plan_,
          {.inputs = {stage}},
          {.ordered = true, .order_is_moot = order_is_moot, .one_per_input = true}};
}

Flow Flow::then(const Factory<RecordOperator>& step, Facts kept) const {
  Flow next = *this;
  for (Feed& feed : next.feeds_) feed.steps.push_back(step);
  next.write_key_ = nullptr;
  next.facts_ = {facts_.ordered && kept.ordered, facts_.order_is_moot && kept.order_is_moot,
                 facts_.one_per_input && kept.one_per_input};
  return next;
}

Flow Flow::typed(KeyWriter write_key, bool values_are_alike) const {
  Flow next = *this;
  next.write_key_ = write_key;
  next.facts_.order_is_moot |= values_are_alike;
  return next;
}

Flow Flow::concat(const Flow& other) const {
  Flow both = *this;
  both.feeds_.insert(both.feeds_.end(), other.feeds_.begin(), other.feeds_.end());
  both.facts_ = {};
  return both;
}

Flow Flow::combined(std::shared_ptr<const Combiner> combiner) const {
  const bool order_matters = !combiner->traits.commutative && !facts_.order_is_moot;
  return read_back(
      add_stage("combine", {.combiner = std::move(combiner), .order_matters = order_matters}),
      true);
}

Flow Flow::grouped() const {
  return read_back(
      add_stage("group", {.packs_values = true, .order_matters = !facts_.order_is_moot}), false);
}

Flow Flow::sorted() const {
  return read_back(add_stage("sort", {.order_matters = !facts_.order_is_moot}),
                   facts_.order_is_moot);
}

Flow Flow::in_input_order() const {
  return read_back(add_stage("store", {.arrangement = Arrangement::as_emitted}),
                   facts_.order_is_moot);
}

Flow Flow::top(uint64_t count) const {
  Flow first = facts_.ordered ? *this : sorted();
  if (count == 0) return first;
  if (!first.facts_.one_per_input) first = first.in_input_order();
  uint64_t& limit = first.feeds_.front().limit;
  if (limit == 0 || count < limit) limit = count;
  return first;
}

Flow Flow::iterated(const Until& until, std::function_ref<Flow(const Flow&)> round) const {
  require_an_end(until, "iterate");
  const StageId looping = add_stage("iterate", {});
  Flow state = read_back(looping, false);
  const Flow next = round(state);
  plan_->stages[looping].loop = {until, next.feeds_, plan_->stages.size()};
  return state;
}

Flow Flow::accumulated(const std::shared_ptr<const Combiner>& combiner, const Until& until,
                       std::function_ref<Flow(const Flow&, const Flow&)> round) const {
  require_an_end(until, "accumulate");
  const ShuffleSpec spec{.combiner = combiner, .order_matters = false};
  const StageId looping = add_stage("accumulate", spec);
  const StageId history = plan_->stages.size();
  plan_->stages.push_back({.purpose = "all rounds", .spec = spec, .history_of = looping});
  Flow all = read_back(history, true);
  const Flow next = round(read_back(looping, true), all);
  plan_->stages[looping].loop = {until, next.feeds_, plan_->stages.size(), history};
  return all;
}

Flow Flow::reduced(std::span<const Flow> inputs, uint64_t looked_up, Factory<GroupOperator> reduce,
                   bool keeps_keys) {
  Feed feed{.reduce = std::move(reduce), .looked_up = looked_up};
  for (const Flow& input : inputs) feed.inputs.push_back(input.feeds_.front().inputs.front());
  return {*inputs.front().plan_,
          std::move(feed),
          {.ordered = keeps_keys,
           .order_is_moot = keeps_keys,
           .one_per_input = keeps_keys && inputs.size() == 1}};
}

void Flow::write(Table table) const {
  if (plan_->output) fail("a job has one result, but write() was called twice");
  plan_->output = {top(plan_->top).feeds_.front(), std::move(table)};
}

}  // namespace quern::detail
