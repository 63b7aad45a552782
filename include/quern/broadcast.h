#pragma once

#include <quern/detail/flow.h>

// Small results of one stage, which every task of a later one holds whole.

namespace quern {

template <Key K, Value V>
class Pairs;

// From Pairs::broadcast, for the joins.
template <typename K, typename V>
class Broadcast {
 public:
  explicit Broadcast(const detail::Flow& pairs) : slot_(pairs.broadcast()) {}

 private:
  template <Key, Value>
  friend class Pairs;

  std::shared_ptr<const detail::BroadcastSlot> slot_;
};

// From Pairs::total, for Pairs::with.
template <typename T>
class Total {
 public:
  // `is_zero_if_empty` lets T{} stand in if there was nothing to aggregate.
  Total(const detail::Flow& value, bool is_zero_if_empty)
      : slot_(value.broadcast()), is_zero_if_empty_(is_zero_if_empty) {}

 private:
  template <Key, Value>
  friend class Pairs;

  T get() const {
    const PaddedStr bytes = slot_->only();
    if (!bytes.empty()) return detail::decode_value<T>(bytes);
    if (!is_zero_if_empty_) detail::fail_total_of_nothing();
    return T{};
  }

  std::shared_ptr<const detail::BroadcastSlot> slot_;
  bool is_zero_if_empty_;
};

}  // namespace quern
