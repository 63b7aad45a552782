#include "shuffle/aggregator.h"
#include "shuffle/key_table.h"

namespace quern {
namespace {

class CombineTable : public Aggregator {
 public:
  CombineTable(const Combiner& combiner, size_t expected_keys)
      : combiner_(combiner), table_(combiner.traits.state_size, expected_keys) {}

  void push(Batch batch) override {
    const KeyTable::Found& found = table_.find_or_insert(batch);
    combiner_.update(batch, found.states.data(), found.fresh.data());
  }

  Batch next() override {
    table_.drop_index();
    const size_t count = std::min(kBatchSize, table_.size() - next_entry_);
    if (count == 0) {
      if (std::exchange(next_entry_, 0) > 0) table_.clear();
      return {};
    }
    // The keys go first, each with room after it, and then the combiner fills in the values.
    const size_t room = combiner_.traits.max_encoded_size;
    std::array<const char*, kBatchSize> states;
    bytes_.clear();
    for (size_t i = 0; i < count; ++i, ++next_entry_) {
      const PaddedStr key = table_.key(next_entry_);
      bytes_.set_end(detail::put_bytes(bytes_.reserve(key.size() + room), key) + room);
      records_[i].key_size = static_cast<uint32_t>(key.size());
      states[i] = table_.state(next_entry_);
    }
    combiner_.encode_states({records_.data(), count}, states.data(), bytes_.data());
    return {records_.data(), count};
  }

  size_t keys() const override { return table_.size(); }
  size_t footprint() const override { return table_.footprint(); }

 private:
  const Combiner& combiner_;
  KeyTable table_;
  size_t next_entry_ = 0;
  ByteLog bytes_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Aggregator> make_combine_table(const Combiner& combiner, size_t expected_keys) {
  return std::make_unique<CombineTable>(combiner, expected_keys);
}

}  // namespace quern
