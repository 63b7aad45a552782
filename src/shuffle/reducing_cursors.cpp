#include <algorithm>

#include "shuffle/cursors.h"

namespace quern {
namespace {

class NeighbourCombiner : public Cursor {
 public:
  NeighbourCombiner(std::unique_ptr<Cursor> sorted, const Combiner& combiner)
      : sorted_(std::move(sorted)), combiner_(combiner) {}

  // Keys are built one after another in `bytes_`: a copy of the key, then its values, which are
  // folded in place.
  Batch next() override {
    size_t count = 0;
    size_ = 0;
    for (; count < kBatchSize && size_ < kBlockSize && has_input(); ++count) {
      const size_t begin = size_;
      const uint32_t key_size = input_.front().key_size;
      append(input_.front().bytes());
      const size_t values = begin + key_size;
      // Without a state, a single record may already hold several values.
      bool folded = combiner_.traits.state_size != 0;
      for (size_t fold_at = kBlockSize;
           has_input() && detail::equal(input_.front().key(), {bytes_.data() + begin, key_size});) {
        append(input_.front().value());
        folded = size_ - values >= fold_at;
        if (folded) fold_at = std::max(fold_at, 2 * fold(values));
      }
      if (!folded) fold(values);
      records_[count] = {nullptr, key_size, static_cast<uint32_t>(size_ - values)};
    }
    const char* data = bytes_.data();
    for (Record& record : std::span(records_).first(count)) {
      record.data = data;
      data += record.bytes().size();
    }
    return {records_.data(), count};
  }

 private:
  bool has_input() {
    if (input_.empty()) input_ = sorted_->next();
    return !input_.empty();
  }

  // Appends a part of the first input record, and is done with that record.
  void append(PaddedStr bytes) {
    bytes_.reserve(size_ + bytes.size(), size_);
    size_ = detail::put_bytes(bytes_.data() + size_, bytes) - bytes_.data();
    input_ = input_.subspan(1);
  }

  size_t fold(size_t values) {
    combiner_.fold(PaddedStr(bytes_.data() + values, size_ - values), result_);
    bytes_.reserve(values + result_.size(), values);
    size_ = values + result_.copy(bytes_.data() + values, result_.size());
    return result_.size();
  }

  std::unique_ptr<Cursor> sorted_;
  const Combiner& combiner_;
  Batch input_;
  Buffer bytes_;
  size_t size_ = 0;
  std::string result_;
  std::array<Record, kBatchSize> records_;
};

class FirstRecords : public Cursor {
 public:
  FirstRecords(std::unique_ptr<Cursor> records, uint64_t limit, bool of_keys)
      : records_(std::move(records)), left_(limit), of_keys_(of_keys) {}

  Batch next() override {
    if (done_) return {};
    const Batch batch = records_->next();
    for (size_t i = 0; i < batch.size(); ++i) {
      if (last_key_ == batch[i].key()) continue;
      done_ = left_-- == 0;
      if (done_) return batch.first(i);
      if (of_keys_) last_key_ = batch[i].key();
    }
    return batch;
  }

 private:
  std::unique_ptr<Cursor> records_;
  uint64_t left_;
  bool of_keys_;
  bool done_ = false;
  std::optional<std::string> last_key_;
};

}  // namespace

std::unique_ptr<Cursor> combine_neighbours(std::unique_ptr<Cursor> sorted,
                                           const Combiner& combiner) {
  return std::make_unique<NeighbourCombiner>(std::move(sorted), combiner);
}

std::unique_ptr<Cursor> take_first(std::unique_ptr<Cursor> records, uint64_t limit, bool of_keys) {
  return std::make_unique<FirstRecords>(std::move(records), limit, of_keys);
}

}  // namespace quern
