#include "shuffle/combine_table.h"

namespace quern {

void CombineTable::push(Batch batch) {
  const KeyTable::Found& found = table_.find_or_insert(batch);
  combiner_.update(batch, found.states.data(), found.fresh.data());
}

Batch CombineTable::next() {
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

std::optional<Run> CombineTable::drain(std::function_ref<void(Batch)> store) {
  for (Batch batch = next(); !batch.empty(); batch = next()) store(batch);
  return std::nullopt;
}

}  // namespace quern
