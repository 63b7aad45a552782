#include "shuffle/run.h"

#include <algorithm>

namespace quern {

void for_each_batch(const Run& run, std::function_ref<void(Batch)> visit) {
  std::array<Record, kBatchSize> records;
  for (const Block& block : run.blocks) {
    const char* in = run.memory.data() + block.offset;
    for (const char* const end = in + block.size; in != end;) visit(take_entries(in, end, records));
  }
}

std::span<const Block> blocks_labelled(std::span<const Block> blocks, const Partition& partition) {
  const auto first_at = [&](const std::string& label) {
    return std::ranges::lower_bound(blocks, label, {}, &Block::label);
  };
  return {first_at(partition.begin),
          partition.end.empty() ? blocks.end() : first_at(partition.end)};
}

std::span<const Block> blocks_with_keys_of(std::span<const Block> blocks,
                                           const Partition& partition) {
  const std::span<const Block> labelled = blocks_labelled(blocks, partition);
  if (labelled.data() == blocks.data()) return labelled;
  return {labelled.data() - 1, labelled.size() + 1};
}

}  // namespace quern
