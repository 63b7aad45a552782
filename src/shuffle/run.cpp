#include "shuffle/run.h"

#include <algorithm>

namespace quern {

std::span<const Block> blocks_labelled(const Run& run, const Partition& partition) {
  const auto first_at = [&](const std::string& label) {
    return std::ranges::lower_bound(run.blocks, label, {}, &Block::label);
  };
  return {first_at(partition.begin),
          partition.end.empty() ? run.blocks.end() : first_at(partition.end)};
}

std::span<const Block> blocks_with_keys_of(const Run& run, const Partition& partition) {
  const std::span<const Block> blocks = blocks_labelled(run, partition);
  if (blocks.data() == run.blocks.data()) return blocks;
  return {blocks.data() - 1, blocks.size() + 1};
}

}  // namespace quern
