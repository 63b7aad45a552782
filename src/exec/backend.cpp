#include "exec/backend.h"

#include <cmath>
#include <format>
#include <vector>

#include "base/fail.h"
#include "base/units.h"
#include "runtime/runtime.h"

namespace quern {
namespace {

class Driver {
 public:
  Driver(const Plan& plan, Backend& backend, Monitor& monitor)
      : plan_(plan), backend_(backend), monitor_(monitor), stages_(plan.stages.size()) {
    for (const StageId id : stages_in_use(plan)) {
      stages_[id].number = ++steps_;
      stages_[id].name = stage_name(plan, id);
    }
    ++steps_;
    for (const FeedUse& use : feeds_in_use(plan)) {
      for (const StageId input : stages_needed(*use.feed)) {
        ++stages_[input].readers_left;
        stages_[input].pinned |= use.repeats;
      }
    }
  }

  RunTotals run() {
    for (const Output& output : plan_.outputs) {
      for (const StageId input : stages_needed(output.feed)) compute(input);
    }
    plan_.check_surveys();
    for (const auto& check : plan_.checks) check();
    announce(steps_, "result");
    RunTotals totals = backend_.write_outputs();
    totals.rounds = std::move(rounds_);
    return totals;
  }

 private:
  struct State {
    bool computed = false;
    bool pinned = false;  // a loop may read it again
    size_t readers_left = 0;
    size_t number = 0;
    std::string name;
  };

  void announce(size_t number, const std::string& name) {
    monitor_.timeline.enter(name);
    monitor_.progress.name_stage(
        std::format("{}/{}{}", number, steps_,
                    loops_running_ > 0 ? std::format(", round {},", rounds_.count + 1) : ""));
  }

  void compute(StageId id) {
    if (stages_[id].computed) return;
    run_feeds(id, false);
    stages_[id].computed = true;
    const Stage& stage = plan_.stages[id];
    if (stage.broadcast) backend_.broadcast(id, measures_change(id));
    if (stage.loop) iterate(id, *stage.loop);
    if (stage.history_of) {
      compute(*stage.history_of);
      backend_.retire(*stage.history_of);
      stages_[*stage.history_of].computed = false;
    }
  }

  bool measures_change(StageId id) const {
    return std::ranges::any_of(
        plan_.stages, [&](const Stage& stage) { return stage.loop && stage.loop->change == id; });
  }

  bool is_within_tolerance(const Loop& loop, uint64_t round) const {
    constexpr uint64_t kMostRoundsToConverge = 1000;
    if (!loop.change) return false;
    const PaddedStr total = plan_.stages[*loop.change].broadcast->only();
    const double change = total.empty() ? 0 : detail::decode_value<double>(total);
    if (std::isnan(change))
      fail("iterate() cannot reach its tolerance: round {} has made a NaN", round);
    if (change <= loop.until.tolerance) return true;
    if (loop.until.rounds > 0 || round < kMostRoundsToConverge) return false;
    fail(
        "iterate() has not reached its tolerance in {}, and the last changed the values by {}; "
        "raise the tolerance, or give a number of rounds too",
        format_count(round, "round"), change);
  }

  void iterate(StageId id, const Loop& loop) {
    const Until& until = loop.until;
    const auto changes = [&] { return until.unchanged ? until.unchanged->total() : rounds_.count; };
    for (const auto& [name, counter] : plan_.counters) {
      if (counter == until.unchanged) rounds_.counter = name;
    }
    ++loops_running_;
    for (uint64_t round = 1;; ++round) {
      const uint64_t before = changes();
      run_feeds(id, true);
      ++rounds_.count;
      if (until.unchanged) rounds_.sizes.push_back(changes() - before);
      const bool is_last =
          changes() == before || round == until.rounds || is_within_tolerance(loop, round);
      for (const StageId stale : stages_of_round(plan_, id)) discard(stale);
      if (is_last) break;
    }
    --loops_running_;
  }

  void run_feeds(StageId id, bool next_round) {
    const std::vector<Feed>& feeds = feeds_of(plan_.stages[id], next_round);
    for (const Feed& feed : feeds) {
      for (const StageId input : stages_needed(feed)) compute(input);
    }
    throw_if_cancelled();
    announce(stages_[id].number, stages_[id].name);
    backend_.run_stage(id, next_round);
    for (const Feed& feed : feeds) {
      for (const StageId input : stages_needed(feed)) {
        if (!stages_[input].pinned && --stages_[input].readers_left == 0) discard(input);
      }
    }
  }

  void discard(StageId id) {
    if (std::exchange(stages_[id].computed, false)) backend_.discard(id);
  }

  const Plan& plan_;
  Backend& backend_;
  Monitor& monitor_;
  std::vector<State> stages_;
  size_t steps_ = 0;  // the stages in use, and the result
  size_t loops_running_ = 0;
  Rounds rounds_;
};

}  // namespace

RunTotals run_plan(const std::shared_ptr<const Plan>& plan, Backend& backend, Monitor& monitor) {
  RunTotals totals = Driver(*plan, backend, monitor).run();
  totals.plan = plan;
  return totals;
}

}  // namespace quern
