#include <algorithm>
#include <bit>

#include "shuffle/block_index.h"
#include "shuffle/cursors.h"

namespace quern {
namespace {

// A record's place in a merge, as one number: the first bytes of its key, how many it has, and the
// number of its run.
struct Rank {
  uint64_t high;
  uint64_t low;

  bool operator<(Rank other) const {
    __extension__ using Wide = unsigned __int128;
    return (Wide{high} << 64 | low) < (Wide{other.high} << 64 | other.low);
  }
};

class Ranking {
 public:
  Ranking(size_t runs, const Partition& partition)
      : run_bits_(static_cast<int>(std::bit_width(runs))),
        long_flag_(uint64_t{kLongKey} << run_bits_),
        shared_(std::ranges::mismatch(partition.begin, partition.end).in1 -
                partition.begin.begin()) {
    const size_t room = (128 - kSizeBits - run_bits_) / 8;
    const auto first_bytes = [](size_t count) {
      return count >= 8 ? ~uint64_t{0} : ~(~uint64_t{0} >> 8 * count);
    };
    for (size_t size = 0; size < shapes_.size(); ++size) {
      const size_t held = std::min(size, room);
      shapes_[size] = {{first_bytes(held), first_bytes(std::max<size_t>(held, 8) - 8)},
                       size > room ? long_flag_ : size << run_bits_};
    }
  }

  Rank of(const Record& record, size_t run) const {
    const char* const key = record.data + shared_;
    const Shape& shape = shapes_[std::min<size_t>(record.key_size - shared_, kLongKey)];
    return {std::byteswap(detail::load<uint64_t>(key)) & shape.mask.high,
            (std::byteswap(detail::load<uint64_t>(key + 8)) & shape.mask.low) | shape.tag | run};
  }

  // Comes after every record. A size takes five of its six bits, so the highest marks this alone.
  Rank end() const { return {~uint64_t{0}, ~long_flag_}; }
  bool is_end(Rank rank) const { return (rank.low & 2 * long_flag_) != 0; }

  size_t run_of(Rank rank) const { return rank.low & ((long_flag_ / kLongKey) - 1); }

  // Whether only the rest of the keys can tell their order: the ranks agree in all but their runs,
  // and the keys are too long for them.
  bool is_open(Rank a, Rank b) const {
    return ((a.high ^ b.high) | (a.low ^ b.low) >> run_bits_ | (~a.low & long_flag_)) == 0;
  }

 private:
  static constexpr size_t kLongKey = 16;
  static constexpr int kSizeBits = 6;

  struct Shape {
    Rank mask;
    uint64_t tag;
  };

  int run_bits_;
  uint64_t long_flag_;
  size_t shared_;  // all keys of the partition start with so many of the same bytes
  std::array<Shape, kLongKey + 1> shapes_;
};

// The first entry of a sorted block whose key is not below `key`.
const char* first_not_below(Str block, Str key) {
  const detail::PaddedString padded(key);
  for (const char* in = block.data(); in != block.end();) {
    const char* const entry = in;
    if (detail::compare(take_entry(in).key(), padded.view()) >= 0) return entry;
  }
  return block.end();
}

// Walks the records of one sorted run that fall in a partition. It reads one ahead, so that the
// merge need not wait for that.
class SortedReader {
 public:
  SortedReader(const Shuffle& shuffle, const Run& run, const Partition& partition)
      : shuffle_(shuffle), run_(run), partition_(partition), blocks_(shuffle, run, partition) {}

  const Record& record() const { return record_; }
  bool block_is_spent() const { return upcoming_.data == nullptr; }

  // Moving on from a spent block ends the life of its records.
  [[gnu::always_inline]] Rank advance(const Ranking& ranking, size_t run) {
    if (block_is_spent()) [[unlikely]] {
      if (!load_block()) return ranking.end();
      read_ahead(ranking, run);
    }
    record_ = upcoming_;
    const Rank rank = upcoming_rank_;
    read_ahead(ranking, run);
    return rank;
  }

 private:
  [[gnu::always_inline]] void read_ahead(const Ranking& ranking, size_t run) {
    const char* in = in_;
    if (in == end_) [[unlikely]] {
      upcoming_.data = nullptr;
      return;
    }
    const Record record = take_entry(in);
    __builtin_prefetch(in + 256);
    in_ = in;
    upcoming_ = record;
    upcoming_rank_ = ranking.of(record, run);
  }

  [[gnu::noinline]] bool load_block() {
    while (in_ == end_ && !blocks_.is_done()) {
      const Block& block = blocks_.block();
      const Str bytes = shuffle_.read(run_, block, buffer_);
      in_ =
          block.label < partition_.begin ? first_not_below(bytes, partition_.begin) : bytes.data();
      blocks_.advance();
      end_ = blocks_.is_done() && !partition_.end.empty()
                 ? first_not_below(Str(in_, bytes.end()), partition_.end)
                 : bytes.end();
    }
    return in_ != end_;
  }

  alignas(64) Rank upcoming_rank_{};
  Record upcoming_{};
  Record record_{};
  const char* in_ = nullptr;
  const char* end_ = nullptr;
  const Shuffle& shuffle_;
  const Run& run_;
  const Partition& partition_;
  BlockWalk blocks_;
  Buffer buffer_;
};

// A tournament of the readers. Each node keeps the rank of the loser of its match, so replacing the
// winner replays one path, and few matches touch a key.
class Merge : public Cursor {
 public:
  Merge(const Shuffle& shuffle, std::span<const Run> runs, Partition partition)
      : partition_(std::move(partition)), ranking_(runs.size(), partition_), losers_(runs.size()) {
    readers_.reserve(runs.size());
    for (const Run& run : runs) readers_.emplace_back(shuffle, run, partition_);
    if (!runs.empty()) winner_ = play_subtree(1);
  }

  Batch next() override {
    Rank winner = winner_;
    if (winner_was_read_) winner = replace(winner);
    bool is_full = false;
    size_t count = 0;
    while (!ranking_.is_end(winner)) {
      const SortedReader& reader = readers_[ranking_.run_of(winner)];
      records_[count++] = reader.record();
      is_full = count == kBatchSize || reader.block_is_spent();
      if (is_full) break;
      winner = replace(winner);
    }
    winner_ = winner;
    winner_was_read_ = is_full;
    return {records_.data(), count};
  }

 private:
  bool precedes_by_key(Rank a, Rank b) const {
    const int order = detail::compare(readers_[ranking_.run_of(a)].record().key(),
                                      readers_[ranking_.run_of(b)].record().key());
    return order != 0 ? order < 0 : a.low < b.low;  // for equal keys, the earlier run
  }

  // Nodes are numbered as in a heap, and the readers are the leaves.
  Rank play_subtree(size_t node) {
    if (node >= readers_.size()) {
      const size_t run = node - readers_.size();
      return readers_[run].advance(ranking_, run);
    }
    losers_[node] = play_subtree(2 * node);
    return play(losers_[node], play_subtree(2 * node + 1));
  }

  // Swaps by mask: the outcome is a coin toss, so a branch would be mispredicted.
  [[gnu::always_inline]] Rank play(Rank& node, Rank player) const {
    const Rank held = node;
    uint64_t swap = 0 - uint64_t{held < player};
    if (ranking_.is_open(held, player)) [[unlikely]] {
      swap = 0 - uint64_t{precedes_by_key(held, player)};
    }
    const uint64_t high = (held.high ^ player.high) & swap;
    const uint64_t low = (held.low ^ player.low) & swap;
    node = {held.high ^ high, held.low ^ low};
    return {player.high ^ high, player.low ^ low};
  }

  [[gnu::always_inline]] Rank replace(Rank winner) {
    const size_t run = ranking_.run_of(winner);
    Rank player = readers_[run].advance(ranking_, run);
    for (size_t node = (losers_.size() + run) / 2; node > 0; node /= 2) {
      player = play(losers_[node], player);
    }
    return player;
  }

  Partition partition_;
  Ranking ranking_;
  std::vector<SortedReader> readers_;
  std::vector<Rank> losers_;
  Rank winner_ = ranking_.end();
  bool winner_was_read_ = false;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Cursor> merge_runs(const Shuffle& shuffle, std::span<const Run> runs,
                                   const Partition& partition) {
  auto merged = std::make_unique<Merge>(shuffle, runs, partition);
  if (!shuffle.spec().combiner) return merged;
  return combine_neighbours(std::move(merged), *shuffle.spec().combiner);
}

}  // namespace quern
