#pragma once

#include <quern/values.h>

// Pairs each of a key's values on one side with each on the other. Both sides can be walked only
// once, so one is held, encoded, while the other streams past it.

namespace quern::detail {

// Throws if that is more than one record may take of the memory budget.
void require_room_for_join(size_t bytes);

template <typename V>
class HeldValues {
 public:
  void clear() { size_ = 0; }
  size_t bytes() const { return size_; }

  void add(const V& value) {
    const size_t needed = size_ + Codec<V>::bound(value) + PaddedStr::kPadding;
    if (bytes_.size() < needed) bytes_.resize(needed);
    size_ = Codec<V>::template put<Form::value>(bytes_.data() + size_, value) - bytes_.data();
  }

  void for_each(auto visit) const {
    for (Reader reader = reader_of({bytes_.data(), size_}); reader.in != reader.end;) {
      visit(take_value<V>(reader));
    }
  }

 private:
  std::string bytes_;
  size_t size_ = 0;
};

template <typename Left, typename Right>
class CrossProduct {
 public:
  // Calls `visit(left, right)`. Which side is held depends on the data alone, and so does the
  // order.
  void for_each(Values<Left> lefts, Values<Right> rights, auto visit) {
    rights_.clear();
    auto right = rights.begin();
    for (; right != rights.end() && rights_.bytes() < kSmallSide; ++right) rights_.add(*right);
    if (right == rights.end()) {
      for (const Left& left : lefts) rights_.for_each([&](const Right& r) { visit(left, r); });
      return;
    }
    // If both sides were large, there would be billions of pairs.
    HeldValues<Left> held;
    for (const Left& left : lefts) {
      held.add(left);
      require_room_for_join(held.bytes());
    }
    const auto meet = [&](const Right& r) { held.for_each([&](const Left& l) { visit(l, r); }); };
    rights_.for_each(meet);
    for (; right != rights.end(); ++right) meet(*right);
  }

 private:
  static constexpr size_t kSmallSide = size_t{256} << 10;

  HeldValues<Right> rights_;
};

}  // namespace quern::detail
