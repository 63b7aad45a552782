#include "shuffle/aggregator.h"
#include "shuffle/key_table.h"

namespace quern {
namespace {

class CombineTable : public Aggregator {
 public:
  explicit CombineTable(const Combiner& combiner)
      : combiner_(combiner), table_(combiner.traits.state_size) {}

  void push(Batch batch) override {
    const KeyTable::Found& found = table_.find_or_insert(batch);
    combiner_.update(batch, found.states.data(), found.fresh.data());
  }

  Batch next() override {
    if (table_.size() == 0) return {};
    const auto entries = table_.list(next_slot_);
    if (entries.empty()) {
      table_.clear();
      next_slot_ = 0;
      return {};
    }
    size_t size = entries.size() * combiner_.traits.max_encoded_size;
    for (const auto& entry : entries) size += entry.key.size();
    bytes_.reserve(size);
    char* out = bytes_.data();
    for (size_t i = 0; i < entries.size(); ++i) {
      char* const value = detail::put_bytes(out, entries[i].key);
      char* const end = combiner_.encode_state(value, entries[i].state);
      records_[i] = {out, static_cast<uint32_t>(value - out), static_cast<uint32_t>(end - value)};
      out = end;
    }
    return {records_.data(), entries.size()};
  }

  size_t keys() const override { return table_.size(); }
  size_t footprint() const override { return table_.footprint(); }

 private:
  const Combiner& combiner_;
  KeyTable table_;
  size_t next_slot_ = 0;
  Buffer bytes_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Aggregator> make_combine_table(const Combiner& combiner) {
  return std::make_unique<CombineTable>(combiner);
}

}  // namespace quern
