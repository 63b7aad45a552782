#pragma once

#include <quern/decimal.h>
#include <quern/time.h>

#include <concepts>
#include <string>
#include <variant>
#include <vector>

// Values whose types are known only at run time, for sinks, commands and bindings.

namespace quern {

class Cell;

// A row, or a list in one. It is a key type and a value type, and sorts cell by cell.
struct Cells : std::vector<Cell> {
  using vector::vector;
};

class Cell {
 public:
  // Cells of different types sort in this order. An integer is a uint64_t only if it has to be.
  using Variant = std::variant<std::monostate, bool, int64_t, uint64_t, double, Decimal, Date,
                               Timestamp, std::string, Cells>;

  Cell() = default;  // a missing value
  Cell(std::same_as<bool> auto truth) : value_(truth) {}
  Cell(std::signed_integral auto number) : value_(int64_t{number}) {}
  template <std::unsigned_integral Number>
    requires(!std::same_as<Number, bool>)
  Cell(Number number) : value_(uint64_t{number}) {
    if (uint64_t{number} <= INT64_MAX) value_ = static_cast<int64_t>(number);
  }
  Cell(std::floating_point auto number) : value_(double{number}) {}
  Cell(Decimal number) : value_(number) {}
  Cell(Date date) : value_(date) {}
  Cell(Timestamp time) : value_(time) {}
  Cell(std::string text) : value_(std::move(text)) {}
  Cell(Str text) : Cell(std::string(text)) {}
  Cell(const char* text) : Cell(std::string(text)) {}
  explicit Cell(Cells list) : value_(std::move(list)) {}

  bool is_missing() const { return value_.index() == 0; }

  // Throws if it holds something else.
  template <typename T>
  const T& as() const {
    const T* const held = std::get_if<T>(&value_);
    if (held == nullptr) fail_not(Variant(std::in_place_type<T>).index());
    return *held;
  }

  const Variant& variant() const { return value_; }

  // "an integer", for messages.
  Str type_name() const;

  friend std::strong_ordering operator<=>(const Cell& a, const Cell& b);
  friend bool operator==(const Cell& a, const Cell& b) { return std::is_eq(a <=> b); }

 private:
  [[noreturn]] void fail_not(size_t wanted) const;

  Variant value_;
};

// A column, with its type.
struct Field {
  std::string name;
  CellType type = CellType::text;
};

}  // namespace quern
