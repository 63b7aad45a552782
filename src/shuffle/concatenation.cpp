#include "shuffle/block_index.h"
#include "shuffle/cursors.h"

namespace quern {
namespace {

class Concatenation : public Cursor {
 public:
  Concatenation(const Shuffle& shuffle, Partition partition)
      : shuffle_(shuffle), partition_(std::move(partition)), runs_(shuffle.runs()) {}

  Batch next() override {
    if (rest_.empty() && !load_block()) return {};
    const char* in = rest_.data();
    const Batch batch = take_entries(in, rest_.end(), records_);
    rest_ = Str(in, rest_.end());
    return batch;
  }

 private:
  bool load_block() {
    for (; !blocks_ || blocks_->is_done(); runs_ = runs_.subspan(1)) {
      if (runs_.empty()) return false;
      run_ = &runs_.front();
      blocks_.emplace(shuffle_, *run_, partition_);
    }
    rest_ = shuffle_.read(*run_, blocks_->block(), buffer_);
    blocks_->advance();
    return true;
  }

  const Shuffle& shuffle_;
  Partition partition_;
  std::span<const Run> runs_;
  const Run* run_ = nullptr;
  std::optional<BlockWalk> blocks_;
  Str rest_;
  Buffer buffer_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Cursor> concatenate_runs(const Shuffle& shuffle, const Partition& partition) {
  return std::make_unique<Concatenation>(shuffle, partition);
}

}  // namespace quern
