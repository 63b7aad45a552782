#include <algorithm>
#include <bit>

#include "shuffle/cursors.h"
#include "shuffle/key_sort.h"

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

// The first entry of a sorted block whose key is not below `key`.
const char* first_not_below(Str block, Str key) {
  for (const char* in = block.data(); in != block.end();) {
    const char* const entry = in;
    if (take_entry(in).key() >= key) return entry;
  }
  return block.end();
}

// Walks the records of one sorted run that fall in a partition.
class SortedReader {
 public:
  SortedReader(const Shuffle& shuffle, const Run& run, const Partition& partition)
      : shuffle_(shuffle),
        run_(run),
        partition_(partition),
        blocks_(blocks_with_keys_of(run, partition)) {}

  const Record& record() const { return record_; }
  bool block_is_spent() const { return in_ == end_; }

  // Returns the sort prefix of the new record, or kSpent. Moving on from a spent block ends the
  // life of its records.
  uint64_t advance() {
    while (block_is_spent()) {
      if (blocks_.empty()) return kSpent;
      load_block();
    }
    record_ = take_entry(in_);
    __builtin_prefetch(in_ + 256);
    return sort_prefix(record_.data, record_.key_size);
  }

  static constexpr uint64_t kSpent = ~uint64_t{0};

 private:
  void load_block() {
    const Block& block = blocks_.front();
    blocks_ = blocks_.subspan(1);
    const Str bytes = shuffle_.read(run_, block, buffer_);
    in_ = block.label < partition_.begin ? first_not_below(bytes, partition_.begin) : bytes.data();
    end_ = blocks_.empty() && !partition_.end.empty()
               ? first_not_below(Str(in_, bytes.end()), partition_.end)
               : bytes.end();
  }

  const Shuffle& shuffle_;
  const Run& run_;
  const Partition& partition_;
  std::span<const Block> blocks_;
  Buffer buffer_;
  const char* in_ = nullptr;
  const char* end_ = nullptr;
  Record record_{};
};

// A tournament of the readers. Each node keeps the loser of its match, so replacing the winner
// replays one path, and it keeps the loser's prefix, so most matches touch no key.
class Merge : public Cursor {
 public:
  Merge(const Shuffle& shuffle, std::span<const Run> runs, Partition partition)
      : partition_(std::move(partition)), losers_(runs.size()) {
    readers_.reserve(runs.size());
    for (const Run& run : runs) readers_.emplace_back(shuffle, run, partition_);
    if (!runs.empty()) winner_ = play_subtree(1);
  }

  Batch next() override {
    Player winner = winner_;
    if (std::exchange(winner_was_read_, false)) winner = replace(winner);
    size_t count = 0;
    while (winner.prefix != SortedReader::kSpent) {
      const SortedReader& reader = readers_[winner.reader];
      records_[count++] = reader.record();
      winner_was_read_ = count == kBatchSize || reader.block_is_spent();
      if (winner_was_read_) break;
      winner = replace(winner);
    }
    winner_ = winner;
    return {records_.data(), count};
  }

 private:
  struct Player {
    uint64_t prefix = SortedReader::kSpent;
    uint64_t reader = 0;
  };

  bool beats(Player a, Player b) const {
    if (a.prefix != b.prefix) [[likely]] {
      return a.prefix < b.prefix;
    }
    if (a.prefix == SortedReader::kSpent || is_whole_key(a.prefix)) return a.reader < b.reader;
    const int order =
        detail::compare(readers_[a.reader].record().key(), readers_[b.reader].record().key());
    return 2 * order < (a.reader < b.reader ? 1 : 0);
  }

  // Nodes are numbered as in a heap, and the readers are the leaves.
  Player play_subtree(size_t node) {
    if (node >= readers_.size()) {
      const size_t reader = node - readers_.size();
      return {readers_[reader].advance(), reader};
    }
    losers_[node] = play_subtree(2 * node);
    return play(node, play_subtree(2 * node + 1));
  }

  // Swaps by mask: the outcome is a coin toss, so a branch would be mispredicted.
  Player play(size_t node, Player player) {
    Player& held = losers_[node];
    const uint64_t swap = -static_cast<uint64_t>(beats(held, player));
    const uint64_t prefixes = (held.prefix ^ player.prefix) & swap;
    const uint64_t readers = (held.reader ^ player.reader) & swap;
    held = {held.prefix ^ prefixes, held.reader ^ readers};
    return {player.prefix ^ prefixes, player.reader ^ readers};
  }

  Player replace(Player player) {
    player.prefix = readers_[player.reader].advance();
    for (size_t node = (losers_.size() + player.reader) / 2; node > 0; node /= 2) {
      player = play(node, player);
    }
    return player;
  }

  Partition partition_;
  std::vector<SortedReader> readers_;
  std::vector<Player> losers_;
  Player winner_;
  bool winner_was_read_ = false;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Cursor> concatenate_runs(const Shuffle& shuffle, const Partition& partition) {
  return std::make_unique<Concatenation>(shuffle, partition);
}

std::unique_ptr<Cursor> merge_runs(const Shuffle& shuffle, std::span<const Run> runs,
                                   const Partition& partition) {
  auto merged = std::make_unique<Merge>(shuffle, runs, partition);
  if (!shuffle.spec().combiner) return merged;
  return combine_neighbours(std::move(merged), *shuffle.spec().combiner);
}

}  // namespace quern
