#include "plan/backend.h"

#include <format>
#include <vector>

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
      for (const StageId input : use.feed->inputs) {
        ++stages_[input].readers_left;
        stages_[input].pinned |= use.repeats;
      }
    }
  }

  RunTotals run() {
    for (const StageId input : plan_.output->feed.inputs) compute(input);
    plan_.check_surveys();
    for (const auto& check : plan_.checks) check();
    announce(steps_, "result");
    RunTotals totals = backend_.write_output();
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
    if (stage.loop) iterate(id, stage.loop->until);
    if (stage.history_of) {
      compute(*stage.history_of);
      backend_.retire(*stage.history_of);
      stages_[*stage.history_of].computed = false;
    }
  }

  void iterate(StageId id, const Until& until) {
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
      for (const StageId stale : stages_of_round(plan_, id)) discard(stale);
      if (changes() == before || round == until.rounds) break;
    }
    --loops_running_;
  }

  void run_feeds(StageId id, bool next_round) {
    const std::vector<Feed>& feeds = feeds_of(plan_.stages[id], next_round);
    for (const Feed& feed : feeds) {
      for (const StageId input : feed.inputs) compute(input);
    }
    announce(stages_[id].number, stages_[id].name);
    backend_.run_stage(id, next_round);
    for (const Feed& feed : feeds) {
      for (const StageId input : feed.inputs) {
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
