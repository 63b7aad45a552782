#include <quern/aggregates.h>
#include <quern/groups.h>

#include "base/ascii.h"
#include "base/fail.h"
#include "plan/plan.h"
#include "shuffle/cursors.h"

namespace quern::detail {
namespace {

void require_an_end(const Until& until, Str method) {
  if (until.tolerance && !(*until.tolerance >= 0))
    fail<UsageError>("{}() takes a tolerance of 0 or more, not {}", method, *until.tolerance);
  if (until.unchanged || until.rounds > 0 || until.tolerance) return;
  fail("{}() would never end: give it a counter, a tolerance or a number of rounds", method);
}

void check_output_name(const Plan& plan, Str name) {
  for (const Output& other : plan.outputs) {
    if (name.empty() || other.name.empty())
      fail("a job has one result, but write() was called twice; name each with write_to()");
    if (std::ranges::equal(name, other.name, {}, ascii::lower, ascii::lower))
      fail("the job has two results called {:?}", name);
  }
  if (!name.empty() && !is_output_name(name)) {
    fail(
        "a result cannot be called {:?}; begin with a letter, and go on with letters, digits, _ or "
        "-",
        name);
  }
}

}  // namespace

Flow::Flow(Plan& plan, Feed feed, Facts facts)
    : plan_(&plan), feeds_{std::move(feed)}, facts_(facts) {}

StageId Flow::add_stage(const char* purpose, const ShuffleSpec& spec) const {
  plan_->stages.push_back({purpose, feeds_, spec, write_key_});
  return plan_->stages.size() - 1;
}

Flow Flow::read_back(StageId stage, bool order_is_unused) const {
  return {*plan_,
          {.inputs = {stage}},
          {.ordered = true, .order_is_unused = order_is_unused, .one_per_input = true}};
}

Flow Flow::then(const Factory<RecordOperator>& step, Facts kept) const {
  Flow next = *this;
  for (Feed& feed : next.feeds_) feed.steps.push_back(step);
  next.write_key_ = nullptr;
  next.facts_ = {facts_.ordered && kept.ordered, facts_.order_is_unused && kept.order_is_unused,
                 facts_.one_per_input && kept.one_per_input};
  return next;
}

Flow Flow::typed(KeyWriter write_key, bool values_are_alike) const {
  Flow next = *this;
  next.write_key_ = write_key;
  next.facts_.order_is_unused |= values_are_alike;
  return next;
}

Flow Flow::concat(const Flow& other) const {
  Flow both = *this;
  both.feeds_.insert(both.feeds_.end(), other.feeds_.begin(), other.feeds_.end());
  both.facts_ = {};
  return both;
}

Flow Flow::filtered(ValueFilter filter) const {
  Flow next = *this;
  next.feeds_.front().value_filters.push_back(std::move(filter));
  return next;
}

std::shared_ptr<const BroadcastSlot> Flow::broadcast() const {
  const StageId id =
      add_stage("broadcast", {.packs_values = true, .order_matters = !facts_.order_is_unused});
  return plan_->stages[id].broadcast = std::make_shared<BroadcastSlot>(id);
}

Flow Flow::using_broadcast(const BroadcastSlot& slot) const {
  Flow next = *this;
  for (Feed& feed : next.feeds_) feed.broadcasts.push_back(slot.stage);
  return next;
}

Flow Flow::combined(std::shared_ptr<const Combiner> combiner) const {
  const bool order_matters = !combiner->traits.commutative && !facts_.order_is_unused;
  return read_back(
      add_stage("combine", {.combiner = std::move(combiner), .order_matters = order_matters}),
      true);
}

Flow Flow::grouped() const {
  return read_back(
      add_stage("group", {.packs_values = true, .order_matters = !facts_.order_is_unused}), false);
}

Flow Flow::grouped_by_rank(Factory<RecordOperator> rank, bool ties_are_alike) const {
  Flow values = *this;
  values.facts_.order_is_unused |= ties_are_alike;
  return values.grouped().filtered(
      {.apply = [rank = std::move(rank)](std::unique_ptr<Cursor> groups, Workspace& workspace) {
        return sort_values(std::move(groups), rank, workspace);
      }});
}

Flow Flow::sorted() const {
  return read_back(add_stage("sort", {.order_matters = !facts_.order_is_unused}),
                   facts_.order_is_unused);
}

Flow Flow::in_input_order() const {
  return read_back(add_stage("store", {.arrangement = Arrangement::as_emitted}),
                   facts_.order_is_unused);
}

Flow Flow::top(uint64_t count) const {
  Flow first = facts_.ordered ? *this : sorted();
  if (count == 0) return first;
  if (!first.facts_.one_per_input) first = first.in_input_order();
  uint64_t& limit = first.feeds_.front().limit;
  if (limit == 0 || count < limit) limit = count;
  return first;
}

Flow Flow::iterated(const Until& until, std::function_ref<Flow(const Flow&)> round,
                    std::function_ref<Flow(const Flow&, const Flow&)> changes) const {
  require_an_end(until, "iterate");
  const StageId looping = add_stage("iterate", {});
  Flow state = read_back(looping, false);
  Flow next = round(state);
  std::optional<StageId> change;
  if (until.tolerance) {
    next = next.sorted();  // since it is read twice
    const auto total = Pairs<Unit, double>(changes(state, next)).aggregate(sum()).flow_.broadcast();
    // So the change is known before the round's result replaces the state.
    next = next.using_broadcast(*total);
    change = total->stage;
  }
  plan_->stages[looping].loop = {until, next.feeds_, plan_->stages.size(), std::nullopt, change};
  return state;
}

Flow Flow::accumulated(const std::shared_ptr<const Combiner>& combiner, const Until& until,
                       std::function_ref<Flow(const Flow&, const Flow&)> round) const {
  if (until.tolerance)
    fail("accumulate() takes no tolerance: give it a counter or a number of rounds");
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
  for (const Flow& input : inputs) {
    for (ValueFilter filter : input.feeds_.front().value_filters) {
      filter.input = feed.inputs.size();
      feed.value_filters.push_back(std::move(filter));
    }
    feed.inputs.push_back(input.feeds_.front().inputs.front());
  }
  return {*inputs.front().plan_,
          std::move(feed),
          {.ordered = keeps_keys,
           .order_is_unused = keeps_keys,
           .one_per_input = keeps_keys && inputs.size() == 1}};
}

void Flow::write(Str name, Table table) const {
  check_output_name(*plan_, name);
  plan_->outputs.push_back({std::string(name), top(plan_->top).feeds_.front(), std::move(table)});
}

}  // namespace quern::detail
