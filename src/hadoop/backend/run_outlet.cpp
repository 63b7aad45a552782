#include "hadoop/backend/run_outlet.h"

#include <algorithm>

namespace quern {
namespace {

class RunFile : public RunOutlet {
 public:
  RunFile(TaskContext& task, Arrangement arrangement)
      : samples_(task.report.samples), arrangement_(arrangement), file_(task.create(kRunsPrefix)) {}

  void add(TaggedRun tagged) override {
    std::vector<Block>& blocks = tagged.run.blocks;
    if (arrangement_ == Arrangement::as_emitted) {  // labels that are in order across tasks
      for (Block& block : blocks) {
        block.label = number_label(tagged.run.position.unit) + number_label(blocks_added_++);
      }
    }
    constexpr size_t kSamplesPerRun = 64;
    for (size_t i = 0; i < blocks.size(); ++i) {
      if (i % (blocks.size() / kSamplesPerRun + 1) == 0) samples_.push_back({blocks[i].label});
      samples_.back().bytes += blocks[i].size;
    }
    write_run(tagged, blocks, [&](Str bytes) { file_.write(bytes); });
  }

  void close() override { file_.close(); }

 private:
  std::vector<Sample>& samples_;
  Arrangement arrangement_;
  RemoteWriter file_;
  uint64_t blocks_added_ = 0;
};

class RunShuffler : public RunOutlet {
 public:
  RunShuffler(TaskContext& task, Arrangement arrangement)
      : shim_(task.shim), step_(task.step), arrangement_(arrangement) {}

  void add(TaggedRun tagged) override {
    for (size_t partition = 0; partition < step_.reducers; ++partition) {
      std::string piece;
      const auto send = [&] { shim_.ask({"shuffle", std::to_string(partition), piece}); };
      write_run(tagged, blocks_for(tagged.run, partition), [&](Str bytes) {
        while (piece.size() + bytes.size() > kLargestPiece) {
          const size_t taken = kLargestPiece - piece.size();
          piece += bytes.substr(0, taken);
          bytes.remove_prefix(taken);
          send();
          piece.clear();
        }
        piece += bytes;
      });
      if (!piece.empty()) send();
    }
  }

  void close() override {}

 private:
  std::span<const Block> blocks_for(const Run& run, size_t number) const {
    const std::optional<Partition> partition = step_.partition(number);
    if (!partition) return {};
    return arrangement_ == Arrangement::by_key ? blocks_with_keys_of(run.blocks, *partition)
                                               : blocks_labelled(run.blocks, *partition);
  }

  Channel& shim_;
  const JobStep& step_;
  Arrangement arrangement_;
};

}  // namespace

std::unique_ptr<RunOutlet> store_runs(TaskContext& task, Arrangement arrangement) {
  return std::make_unique<RunFile>(task, arrangement);
}

std::unique_ptr<RunOutlet> shuffle_runs(TaskContext& task, Arrangement arrangement) {
  return std::make_unique<RunShuffler>(task, arrangement);
}

}  // namespace quern
