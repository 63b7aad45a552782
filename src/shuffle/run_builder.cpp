#include "shuffle/run_builder.h"

namespace quern {

void RunBuilder::begin_block(Str key) {
  end_block();
  blocks_.push_back({key_label(key), size()});
  block_end_ = size() + kBlockSize;
}

void RunBuilder::end_block() {
  if (!blocks_.empty()) blocks_.back().size = static_cast<uint32_t>(size() - blocks_.back().offset);
}

Run RunBuilder::take_run() {
  end_block();
  block_end_ = 0;
  const size_t used = size();
  Run run{.blocks = std::exchange(blocks_, {}), .memory = bytes_.release()};
  if (run.memory.size() > used) run.memory.shrink(used);
  return run;
}

}  // namespace quern
