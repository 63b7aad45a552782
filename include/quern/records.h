#pragma once

#include <quern/rows.h>
#include <quern/source.h>

#include <charconv>

// Rows, parsed into the members of a struct or a tuple.

namespace quern {
namespace detail {

template <typename T>
concept PlainField = String<T> || (Number<T> && !std::same_as<T, char>) || std::same_as<T, Date> ||
                     std::same_as<T, Timestamp>;

template <typename T>
concept Member = PlainField<T> || (Optional<T> && PlainField<typename T::value_type>);

template <typename... Parts>
consteval bool are_members(TypeList<Parts...> /*parts*/) {
  return (Member<Parts> && ...);
}

// Throws unless there is a column for each member, and notes which hold numbers.
void match_columns(std::vector<Column>& columns, std::initializer_list<bool> are_numbers);

template <typename... Members>
void match_columns(std::vector<Column>& columns, TypeList<Members...> /*members*/) {
  match_columns(columns, {(Number<Members> && !std::same_as<Members, bool>)...});
}

std::optional<bool> parse_bool(Str text);

// Makes the row a bad record. `form` says what the field should have been.
void reject_field(const Row& row, size_t column, const Column& name, Str form);

// These give false if the row has been rejected.

// For long numbers, and rarer forms such as +7, 7.0, 1e6 or a decimal comma.
template <Number T>
[[gnu::noinline]] bool read_any_number(Row row, size_t column, const Column& name, T& number) {
  const Str text = row[column];
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc() && end == text.end()) return true;
  const std::optional<Decimal> exact = row.number(column);
  if (!exact) return false;
  if constexpr (Floating<T>) {
    number = static_cast<T>(exact->to_double());
    return true;
  } else {
    number = static_cast<T>(exact->units() / Decimal::kUnitsInOne);
    if (number != *exact) reject_field(row, column, name, "a whole number that fits its type");
    return number == *exact;
  }
}

template <Member T>
[[gnu::always_inline]] inline bool read_member(const Row& row, size_t column, const Column& name,
                                               T& member) {
  const auto required = [&](bool is_read, Str form) {
    if (!is_read) reject_field(Row(row), column, name, form);
    return is_read;
  };
  if constexpr (Optional<T>) {
    return row[column].empty() || read_member(row, column, name, member.emplace());
  } else if constexpr (String<T>) {
    member = row[column];
    return true;
  } else if constexpr (std::same_as<T, Decimal>) {
    if (const ShortNumber usual = short_number(row, column); usual.is_valid()) [[likely]] {
      member = usual.to_decimal();
      return true;
    }
    const std::optional<Decimal> number = row.number(column);
    if (number) member = *number;
    return number.has_value();
  } else if constexpr (std::same_as<T, bool>) {
    const std::optional<bool> truth = parse_bool(row[column]);
    member = truth == true;
    return required(truth.has_value(), "true or false");
  } else if constexpr (std::same_as<T, Date> || std::same_as<T, Timestamp>) {
    T time;  // if its address were taken, the whole record would be built in memory
    const bool is_read = read_time(row[column], time);
    member = time;
    return required(is_read, std::same_as<T, Date>
                                 ? "a date whose day and month are clear, like 2027-01-31"
                                 : "a time whose day and month are clear, like 2027-01-31 19:30");
  } else {
    const ShortNumber usual = short_number(row, column);
    if constexpr (std::same_as<T, double>) {
      if (usual.is_valid()) {
        member = usual.to_double();
        return true;
      }
    } else if constexpr (Integer<T>) {
      member = static_cast<T>(usual.whole());
      if (usual.is_whole() && std::in_range<T>(usual.whole())) [[likely]] {
        return true;
      }
    }
    T number{};
    const bool is_read = read_any_number(row, column, name, number);
    member = number;
    return is_read;
  }
}

// The columns that hold these fields. Throws for a type that cannot be parsed.
std::vector<Column> columns_of(const std::vector<Field>& fields);

// False if the row has been rejected.
bool read_cells(const Row& row, std::span<const Column> names, std::span<const Field> fields,
                Cells& cells);

}  // namespace detail

// A struct or a tuple of text, numbers, bool, Date and Timestamp; or of optionals of these.
template <typename T>
concept RowType = detail::Product<T> && detail::are_members(detail::PartsOf<T>());

// A field that does not parse makes its row a bad record. An empty one gives an empty optional.
template <RowType T>
class RecordInput : public detail::KeyedInput<T> {
 public:
  RecordInput(RowInput rows, std::vector<Column> columns)
      : rows_(std::move(rows)), columns_(std::move(columns)) {}

  // `function(record, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, const T&> Function>
  Pairs<K, V> map(Function function) const {
    return rows_.template map<K, V>(
        [function = std::move(function), names = columns_](const Row& row, auto& emit) mutable {
          T record{};
          auto& [... members] = record;
          size_t column = 0;
          const auto read = [&] [[gnu::always_inline]] (auto& member) {
            const size_t i = column++;
            return detail::read_member(row, i, names[i], member);
          };
          if ((read(members) && ...)) function(std::as_const(record), emit);
        });
  }

 private:
  RowInput rows_;
  std::vector<Column> columns_;
};

// As RecordInput, for rows whose shape is known only at run time. An empty field is a missing cell.
class CellInput : public detail::KeyedInput<Cells> {
 public:
  CellInput(RowInput rows, std::vector<Field> fields)
      : rows_(std::move(rows)), fields_(std::move(fields)) {}

  // `function(cells, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, const Cells&> Function>
  Pairs<K, V> map(Function function) const {
    return rows_.template map<K, V>([function = std::move(function), fields = fields_,
                                     names = detail::columns_of(fields_),
                                     cells = Cells()](const Row& row, auto& emit) mutable {
      if (detail::read_cells(row, names, fields, cells)) function(std::as_const(cells), emit);
    });
  }

 private:
  RowInput rows_;
  std::vector<Field> fields_;
};

}  // namespace quern
