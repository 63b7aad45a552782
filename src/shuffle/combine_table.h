#pragma once

#include "shuffle/aggregator.h"
#include "shuffle/key_table.h"

namespace quern {

// Keeps one combined value beside each key. Reading it to the end as a cursor drains it too.
class CombineTable final : public Aggregator, public Cursor {
 public:
  // The combiner has a state size.
  CombineTable(const Combiner& combiner, size_t expected_keys)
      : combiner_(combiner), table_(combiner.traits.state_size, expected_keys) {}

  void push(Batch batch) override;
  Batch next() override;
  std::optional<Run> drain(std::function_ref<void(Batch)> store) override;

  size_t keys() const override { return table_.size(); }
  size_t footprint() const override { return table_.footprint(); }

 private:
  const Combiner& combiner_;
  KeyTable table_;
  size_t next_entry_ = 0;
  ByteLog bytes_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace quern
