#include "plan/backend.h"

#include <vector>

namespace quern {
namespace {

class Driver {
 public:
  Driver(const Plan& plan, Backend& backend)
      : plan_(plan), backend_(backend), stages_(plan.stages.size()) {
    for (const FeedUse& use : feeds_in_use(plan)) {
      for (const StageId input : use.feed->inputs) {
        ++stages_[input].readers_left;
        stages_[input].pinned |= use.repeats;
      }
    }
  }

  RunReport run() {
    for (const StageId input : plan_.output->feed.inputs) compute(input);
    for (const auto& check : plan_.checks) check();
    RunReport report = backend_.write_output();
    report.rounds = rounds_;
    report.round_sizes = round_sizes_;
    return report;
  }

 private:
  struct State {
    bool computed = false;
    bool pinned = false;  // a loop may read it again
    size_t readers_left = 0;
  };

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
    const auto changes = [&] { return until.unchanged ? until.unchanged->total() : rounds_; };
    for (uint64_t round = 1;; ++round) {
      const uint64_t before = changes();
      run_feeds(id, true);
      ++rounds_;
      if (until.unchanged) round_sizes_.push_back(changes() - before);
      for (const StageId stale : stages_of_round(plan_, id)) discard(stale);
      if (changes() == before || round == until.rounds) return;
    }
  }

  void run_feeds(StageId id, bool next_round) {
    const std::vector<Feed>& feeds = feeds_of(plan_.stages[id], next_round);
    for (const Feed& feed : feeds) {
      for (const StageId input : feed.inputs) compute(input);
    }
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
  std::vector<State> stages_;
  uint64_t rounds_ = 0;
  std::vector<uint64_t> round_sizes_;
};

}  // namespace

RunReport run_plan(const Plan& plan, Backend& backend) { return Driver(plan, backend).run(); }

}  // namespace quern
