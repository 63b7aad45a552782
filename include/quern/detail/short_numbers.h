#pragma once

#include <quern/decimal.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

// Most fields hold numbers of up to eight bytes, such as 7, -12.3 and 129.99. Those are read with
// vectors, for a column of many rows at once.

namespace quern::detail {

inline constexpr auto kPowersOfTen = [] {
  std::array<int64_t, 19> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

struct ShortNumber {
  static constexpr uint64_t kNone = 15;  // as the places; the field may still be a longer number

  int64_t packed;  // 16 times the digits, plus the places

  bool is_valid() const { return places() != kNone; }
  int64_t digits() const { return packed >> 4; }
  uint64_t places() const { return packed & 15; }

  Decimal to_decimal() const {
    return Decimal::from_units(Decimal::Units{digits()} * kPowersOfTen[18 - places()]);
  }
  // Both sides of the division are exact, so its result is the nearest double.
  double to_double() const {
    return static_cast<double>(digits()) / static_cast<double>(kPowersOfTen[places()]);
  }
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
