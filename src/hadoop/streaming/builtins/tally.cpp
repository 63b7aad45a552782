#include "hadoop/streaming/builtins/tally.h"

#include "hadoop/streaming/java_text.h"
#include "hadoop/streaming/keys/sorter.h"

namespace quern::streaming {

constexpr size_t kMostRecentBytes = 256 * kKiB;
constexpr size_t kNodeSize = 80;

struct Tally::Overflow {
  explicit Overflow(Workspace& workspace)
      : shuffle({}, workspace), writer(sorting, shuffle, 0, workspace.budget.collect_bytes() / 2) {}

  Sorting sorting;
  Shuffle shuffle;
  ShuffleWriter writer;
};

Tally::Tally(Workspace& workspace) : workspace_(workspace) {}

Tally::~Tally() = default;

void Tally::add(Str item, int64_t amount) {
  const auto place = recent_.lower_bound(item);
  if (place != recent_.end() && place->first == item) {
    place->second = wrapping_add(place->second, amount);
    return;
  }
  recent_.emplace_hint(place, item, amount);
  recent_bytes_ += kNodeSize + item.size();
  if (recent_bytes_ > kMostRecentBytes) move_to_overflow();
}

void Tally::move_to_overflow() {
  if (!overflow_) overflow_ = std::make_unique<Overflow>(workspace_);
  PairWriter pairs(overflow_->writer);
  for (const auto& [item, sum] : recent_) {
    pairs.write(item, {reinterpret_cast<const char*>(&sum), sizeof sum});
  }
  pairs.flush();
  recent_.clear();
  recent_bytes_ = 0;
}

void Tally::visit(std::function_ref<void(Str, int64_t)> visitor) {
  if (!overflow_) {
    for (const auto& [item, sum] : recent_) visitor(item, sum);
    return;
  }
  move_to_overflow();
  overflow_->writer.finish();
  overflow_->shuffle.finish(1);
  ShuffleReader reader(overflow_->sorting, overflow_->shuffle, 0);
  std::optional<std::string> item;
  int64_t sum = 0;
  for_each_pair(reader, [&](const Pair& pair) {
    if (!item || *item != pair.key) {
      if (item) visitor(*item, std::exchange(sum, 0));
      item = pair.key;
    }
    sum = wrapping_add(sum, detail::load<int64_t>(pair.value.data()));
  });
  if (item) visitor(*item, sum);
}

}  // namespace quern::streaming
