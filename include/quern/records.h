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

// Nothing if the row has been rejected.
template <PlainField T>
std::optional<T> read_field(const Row& row, size_t column, const Column& name) {
  const Str text = row[column];
  const auto required = [&](std::optional<T> parsed, Str form) {
    if (!parsed) reject_field(row, column, name, form);
    return parsed;
  };
  if constexpr (String<T>) {
    return T(text);
  } else if constexpr (std::same_as<T, Decimal>) {
    return row.number(column);
  } else if constexpr (std::same_as<T, bool>) {
    return required(parse_bool(text), "true or false");
  } else if constexpr (std::same_as<T, Date>) {
    return required(T::parse(text), "a date whose day and month are clear, like 2027-01-31");
  } else if constexpr (std::same_as<T, Timestamp>) {
    return required(T::parse(text), "a time whose day and month are clear, like 2027-01-31 19:30");
  } else {
    T number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error == std::errc() && end == text.end()) return number;
    // Rarer forms: +7, 7.0, or a decimal comma.
    const std::optional<Decimal> exact = row.number(column);
    if (!exact) return std::nullopt;
    if constexpr (Floating<T>) {
      return static_cast<T>(exact->to_double());
    } else {
      number = static_cast<T>(exact->units() / Decimal::kUnitsInOne);
      return required(number == *exact ? std::optional(number) : std::nullopt,
                      "a whole number that fits its type");
    }
  }
}

template <Member T>
bool read_member(const Row& row, size_t column, const Column& name, T& member) {
  if constexpr (Optional<T>) {
    if (row[column].empty()) return true;
    member = read_field<typename T::value_type>(row, column, name);
    return member.has_value();
  } else {
    std::optional<T> field = read_field<T>(row, column, name);
    if (field) member = std::move(*field);
    return field.has_value();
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
          const auto read = [&](auto& member) {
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
