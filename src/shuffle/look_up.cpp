#include "shuffle/block_index.h"
#include "shuffle/cursors.h"

namespace quern {
namespace {

// Finds ascending keys in a sorted run, and reads only the blocks that may hold them.
class RunSeeker {
 public:
  RunSeeker(const Shuffle& shuffle, const Run& run)
      : shuffle_(shuffle), run_(run), blocks_(shuffle, run, {}) {}

  // The next record with this key among those of the current block, if there is one.
  std::optional<Record> next_with(PaddedStr key) {
    for (const char* in = in_; in != end_; in_ = in) {
      const Record record = take_entry(in);
      const int order = detail::compare(record.key(), key);
      if (order > 0) break;
      if (order < 0) continue;
      in_ = in;
      return record;
    }
    return std::nullopt;
  }

  // Whether a block that is yet to be read may hold the key.
  bool may_follow(Str key) const {
    return in_ == end_ && !blocks_.is_done() && blocks_.block().label <= key;
  }

  // Goes to the first block that may: the last with a lower label. Ends the life of all records.
  void load_block(Str key) {
    blocks_.skip_to(key.substr(0, kLongestLabel));
    const Str bytes = shuffle_.read(run_, blocks_.block(), buffer_);
    in_ = bytes.begin();
    end_ = bytes.end();
    blocks_.advance();
  }

 private:
  const Shuffle& shuffle_;
  const Run& run_;
  BlockWalk blocks_;
  Buffer buffer_;
  const char* in_ = nullptr;
  const char* end_ = nullptr;
};

class LookUp : public Cursor {
 public:
  LookUp(const Shuffle& shuffle, std::unique_ptr<Cursor> keys) : keys_(std::move(keys)) {
    seekers_.reserve(shuffle.runs().size());
    for (const Run& run : shuffle.runs()) seekers_.emplace_back(shuffle, run);
    seeker_ = seekers_.size();
  }

  Batch next() override {
    size_t count = 0;
    while (count < kBatchSize && (seeker_ < seekers_.size() || next_key())) {
      RunSeeker& seeker = seekers_[seeker_];
      if (const auto record = seeker.next_with(key_.view())) {
        records_[count++] = *record;
      } else if (!seeker.may_follow(key_.view())) {
        ++seeker_;
      } else if (count == 0) {
        seeker.load_block(key_.view());
      } else {
        break;
      }
    }
    return {records_.data(), count};
  }

 private:
  // A key that comes again finds nothing, since its records have been passed.
  bool next_key() {
    if (seekers_.empty()) return false;
    if (rest_.empty()) rest_ = keys_->next();
    if (rest_.empty()) return false;
    key_.assign(rest_.front().key());
    rest_ = rest_.subspan(1);
    seeker_ = 0;
    return true;
  }

  std::unique_ptr<Cursor> keys_;
  Batch rest_;
  detail::PaddedString key_;
  std::vector<RunSeeker> seekers_;
  size_t seeker_;  // the one that is being asked for `key_`
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Cursor> look_up(const Shuffle& shuffle, std::unique_ptr<Cursor> keys) {
  auto found = std::make_unique<LookUp>(shuffle, std::move(keys));
  if (!shuffle.spec().combiner) return found;
  return combine_neighbours(std::move(found), *shuffle.spec().combiner);
}

}  // namespace quern
