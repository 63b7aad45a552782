#pragma once

#include <quern/detail/millionths.h>

#include <algorithm>
#include <span>
#include <vector>

// Most fields hold numbers of up to eight bytes, such as 7, -12.3 and 129.99. Those are read with
// vectors, for a column of many rows at once.

namespace quern::detail {

struct ShortNumber {
  static constexpr int64_t kOne = 1'000'000;
  static constexpr int64_t kNone = INT64_MIN;  // the field may still be a longer number

  int64_t millionths;

  bool is_valid() const { return millionths != kNone; }
  bool is_whole() const { return millionths % kOne == 0; }  // and so valid
  int64_t whole() const { return millionths / kOne; }

  Decimal to_decimal() const { return from_millionths(millionths); }
  // Both sides of the division are exact, so its result is the nearest double.
  double to_double() const { return static_cast<double>(millionths) / kOne; }
};

// For the rows that a scanner has given. A column is read when it is first asked for.
class ShortNumbers {
 public:
  explicit ShortNumbers(size_t columns) : read_(columns), numbers_(columns) {}

  void start(std::span<const Str> rows) {
    rows_ = rows;
    std::ranges::fill(read_, nullptr);
  }

  ShortNumber at(size_t row, size_t column) {
    if (read_[column] == nullptr) [[unlikely]] {
      read(column);
    }
    return read_[column][row];
  }

 private:
  void read(size_t column);

  std::span<const Str> rows_;
  std::vector<const ShortNumber*> read_;
  std::vector<std::vector<ShortNumber>> numbers_;
  std::vector<uint64_t> sizes_;
};

}  // namespace quern::detail
