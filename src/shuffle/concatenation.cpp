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
    size_t count = 0;
    for (; count < kBatchSize && in != rest_.end(); ++count) {
      __builtin_prefetch(in + 1024);
      records_[count] = take_entry(in);
    }
    rest_ = Str(in, rest_.end());
    return {records_.data(), count};
  }

 private:
  bool load_block() {
    for (; blocks_.empty(); runs_ = runs_.subspan(1)) {
      if (runs_.empty()) return false;
      run_ = &runs_.front();
      blocks_ = blocks_labelled(*run_, partition_);
    }
    rest_ = shuffle_.read(*run_, blocks_.front(), buffer_);
    blocks_ = blocks_.subspan(1);
    return true;
  }

  const Shuffle& shuffle_;
  Partition partition_;
  std::span<const Run> runs_;
  const Run* run_ = nullptr;
  std::span<const Block> blocks_;
  Str rest_;
  Buffer buffer_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Cursor> concatenate_runs(const Shuffle& shuffle, const Partition& partition) {
  return std::make_unique<Concatenation>(shuffle, partition);
}

}  // namespace quern
