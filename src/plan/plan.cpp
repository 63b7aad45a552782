#include "plan/plan.h"

#include <algorithm>
#include <format>
#include <set>

#include "base/ascii.h"
#include "base/fail.h"

namespace quern {
namespace {

// Whether `stage` was added by a loop's round and depends on the looping stage.
bool runs_in_loop(const Plan& plan, StageId stage) {
  for (StageId looping = 0; looping < stage; ++looping) {
    if (!plan.stages[looping].loop) continue;
    if (std::ranges::contains(stages_of_round(plan, looping), stage)) return true;
  }
  return false;
}

void refuse_rereading_pipes(const Plan& plan, const std::vector<FeedUse>& uses) {
  std::set<std::string> pipes;
  for (const FeedUse& use : uses) {
    const auto& text = use.feed->text;
    if (!text) continue;
    for (uint32_t i = text->first_document; i < text->end_document; ++i) {
      if (!plan.documents.is_pipe(i)) continue;
      const InputFile input = plan.documents[i];
      if (input.path == "/dev/null") continue;
      if (use.repeats || !pipes.insert(input.path).second) {
        fail<UsageError>("{} can be read only once, but is needed again; save it to a file first",
                         input.label());
      }
    }
  }
}

bool needs_key_order(const Plan& plan, const FeedUse& use) {
  return !use.fills || use.feed->limit > 0 || plan.stages[*use.fills].spec.order_matters;
}

// Groups are read side by side, so all inputs of a feed must be arranged alike. If a loop reads
// them again and again, it is cheaper to sort them once.
void hash_groups(Plan& plan, const std::vector<FeedUse>& uses) {
  std::set<StageId> hashed;
  for (const FeedUse& use : uses) {
    for (const StageId id : use.feed->inputs) {
      if (plan.stages[id].spec.packs_values) hashed.insert(id);
    }
  }
  for (size_t before = 0; std::exchange(before, hashed.size()) != hashed.size();) {
    for (const FeedUse& use : uses) {
      const auto& inputs = use.feed->inputs;
      const bool can_hash =
          !needs_key_order(plan, use) && !use.repeats && use.feed->looked_up == 0 &&
          std::ranges::all_of(inputs, [&](StageId id) { return hashed.contains(id); });
      if (can_hash) continue;
      for (const StageId id : inputs) hashed.erase(id);
    }
  }
  for (const StageId id : hashed) plan.stages[id].spec.arrangement = Arrangement::by_hash;
}

void relax_shuffle(Plan& plan, StageId id, const std::vector<FeedUse>& uses) {
  std::vector<const FeedUse*> readers;
  for (const FeedUse& use : uses) {
    if (std::ranges::contains(use.feed->inputs, id)) readers.push_back(&use);
  }
  Stage& stage = plan.stages[id];
  if (stage.history_of || (stage.loop && stage.loop->history)) return;  // these are merged by key
  ShuffleSpec& spec = stage.spec;
  const bool needs_order = std::ranges::any_of(
      readers, [&](const FeedUse* reader) { return needs_key_order(plan, *reader); });
  if (!needs_order && spec.combiner && spec.combiner->traits.state_size > 0) {
    spec.arrangement = Arrangement::by_hash;
  }
  if (readers.size() != 1) return;
  spec.keys_needed = readers[0]->feed->limit;
  const Feed& feed = *readers[0]->feed;
  const auto first_filter = std::ranges::find_if(
      feed.value_filters, [&](const auto& filter) { return feed.inputs[filter.input] == id; });
  spec.may_drop_repeats = first_filter != feed.value_filters.end() && first_filter->drops_repeats &&
                          std::ranges::count(feed.inputs, id) == 1;
}

}  // namespace

bool is_output_name(Str name) {
  const auto is_letter = [](char c) { return ascii::lower(c) >= 'a' && ascii::lower(c) <= 'z'; };
  return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, [&](char c) {
    return is_letter(c) || Str("0123456789_-").contains(c);
  });
}

std::vector<StageId> stages_needed(const Feed& feed) {
  std::vector<StageId> stages = feed.broadcasts;
  stages.append_range(feed.inputs);
  return stages;
}

std::vector<StageId> stages_of_round(const Plan& plan, StageId looping) {
  std::vector<StageId> dependent{looping};
  if (const auto history = plan.stages[looping].loop->history) dependent.push_back(*history);
  const auto lasting = std::ssize(dependent);
  const auto depends = [&](const Feed& feed) {
    const std::vector<StageId> needed = stages_needed(feed);
    return std::ranges::find_first_of(needed, dependent) != needed.end();
  };
  // A stage of an inner loop's round can make that loop depend, so go on until nothing is added.
  for (size_t known = 0; std::exchange(known, dependent.size()) != dependent.size();) {
    for (StageId id = looping + 1; id < plan.stages[looping].loop->end; ++id) {
      const Stage& stage = plan.stages[id];
      if (std::ranges::contains(dependent, id)) continue;
      if (std::ranges::any_of(stage.feeds, depends) ||
          (stage.history_of && std::ranges::contains(dependent, *stage.history_of)) ||
          (stage.loop && std::ranges::any_of(stage.loop->feeds, depends))) {
        dependent.push_back(id);
      }
    }
  }
  return {dependent.begin() + lasting, dependent.end()};
}

std::vector<FeedUse> feeds_in_use(const Plan& plan) {
  std::vector<FeedUse> uses;
  uses.reserve(plan.outputs.size());
  for (const Output& output : plan.outputs) uses.push_back({&output.feed, std::nullopt, false});
  std::set<StageId> seen;
  for (size_t i = 0; i < uses.size(); ++i) {
    for (const StageId input : stages_needed(*uses[i].feed)) {
      const StageId id = plan.stages[input].history_of.value_or(input);
      if (!seen.insert(id).second) continue;
      const Stage& stage = plan.stages[id];
      const bool repeats = runs_in_loop(plan, id);
      for (const Feed& feed : stage.feeds) uses.push_back({&feed, id, repeats});
      if (!stage.loop) continue;
      for (const Feed& feed : stage.loop->feeds) uses.push_back({&feed, id, true});
    }
  }
  return uses;
}

std::vector<StageId> stages_in_use(const Plan& plan) {
  std::set<StageId> stages;
  for (const FeedUse& use : feeds_in_use(plan)) {
    stages.insert_range(stages_needed(*use.feed));
    if (use.fills) stages.insert(*use.fills);
  }
  return {stages.begin(), stages.end()};
}

std::string stage_name(const Plan& plan, StageId id) {
  const std::vector<StageId> stages = stages_in_use(plan);
  return std::format("{}. {}", std::ranges::find(stages, id) - stages.begin() + 1,
                     plan.stages[id].purpose);
}

void finish_plan(Plan& plan) {
  if (plan.outputs.empty()) fail("the job has no result: end its chain of calls with write()");
  const std::vector<FeedUse> uses = feeds_in_use(plan);
  refuse_rereading_pipes(plan, uses);
  for (StageId id = 0; id < plan.stages.size(); ++id) relax_shuffle(plan, id, uses);
  hash_groups(plan, uses);
}

}  // namespace quern
