#pragma once

#include <quern/detail/codec.h>
#include <quern/detail/feed.h>
#include <quern/detail/user_errors.h>

// Turns typed records into the cells of a result, in any format.

namespace quern::detail {

// A cell is a scalar or a list. Lists may nest.
class RowWriter {
 public:
  virtual ~RowWriter() = default;

  virtual void text(Str value) = 0;
  virtual void negative(uint64_t magnitude) = 0;
  virtual void fraction(float value) = 0;
  virtual void fraction(double value) = 0;
  virtual void fraction(Decimal value) = 0;
  virtual void missing() = 0;
  // These four fall back on text and numbers.
  virtual void raw(Str value) { text(value); }
  virtual void boolean(bool value) { scalars(std::array{uint64_t{value}}); }
  virtual void date(Date value) { text(value.to_string()); }
  virtual void timestamp(Timestamp value) { text(value.to_string()); }
  // What long lists are made of comes in bulk. Outside a list there is just one.
  virtual void scalars(std::span<const uint64_t> values) = 0;
  virtual void scalars(std::span<const Document> values) = 0;
  virtual void scalars(std::span<const Place> values) = 0;
  virtual void begin_list() = 0;
  virtual void end_list() = 0;
  virtual void end_row() = 0;
};

struct Table {
  std::vector<Field> columns;
  size_t key_columns = 0;
  Factory<RecordOperator, RowWriter> rows;  // null if the records are taken as they are
};

Table table_of(std::initializer_list<Str> names, const std::vector<CellType>& types,
               size_t key_columns, Factory<RecordOperator, RowWriter> rows);

// For keys that are Cells, and values that are Cells, or Unit if `values` is empty.
Table table_of_cells(std::vector<Field> keys, const std::vector<Field>& values, bool has_values);

void write_cell(RowWriter& row, const Cell& cell);

template <typename T>
concept Bulk = requires(RowWriter& row, std::span<const T> values) { row.scalars(values); };

// Whether a T takes the cells of its parts, and not one of its own.
template <typename T>
concept Spread =
    (Product<T> && !Atom<T>) || Optional<T> || kIsA<T, Descending> || std::same_as<T, Unit>;

template <typename T>
constexpr CellType cell_type() {
  if constexpr (String<T> || std::same_as<T, char> || std::same_as<T, Document> ||
                std::same_as<T, Raw>) {
    return CellType::text;
  } else if constexpr (std::same_as<T, Date> || std::same_as<T, Timestamp>) {
    return std::same_as<T, Date> ? CellType::date : CellType::timestamp;
  } else if constexpr (std::same_as<T, bool>) {
    return CellType::boolean;
  } else if constexpr (Integer<T> || std::is_enum_v<T>) {
    return CellType::integer;
  } else if constexpr (Floating<T> || std::same_as<T, Decimal>) {
    return Floating<T> ? CellType::real : CellType::decimal;
  } else {
    return std::same_as<T, Place> ? CellType::place : CellType::list;
  }
}

template <typename... Types>
constexpr std::vector<CellType> cell_types(TypeList<Types...> /*types*/ = {}) {
  std::vector<CellType> cells;
  [[maybe_unused]] const auto add = [&]<typename T> {
    if constexpr (Spread<T>) {
      for (const CellType cell : cell_types(PartsOf<T>())) cells.push_back(cell);
    } else {
      cells.push_back(cell_type<T>());
    }
  };
  (add.template operator()<Types>(), ...);
  return cells;
}

template <typename T>
inline constexpr size_t kColumns = cell_types<T>().size();

template <typename T>
void write_item(RowWriter& row, const T& item);

// A tuple or a struct takes a cell for each part.
template <typename T>
void write_cells(RowWriter& row, const T& value) {
  if constexpr (String<T>) {
    row.text(value);
  } else if constexpr (std::is_same_v<T, char>) {
    row.text({&value, 1});
  } else if constexpr (Bulk<T>) {
    row.scalars(std::span(&value, 1));
  } else if constexpr (std::same_as<T, Raw>) {
    row.raw(value.text);
  } else if constexpr (std::same_as<T, Date>) {
    row.date(value);
  } else if constexpr (std::same_as<T, Timestamp>) {
    row.timestamp(value);
  } else if constexpr (std::same_as<T, bool>) {
    row.boolean(value);
  } else if constexpr (std::same_as<T, Cell>) {
    write_cell(row, value);
  } else if constexpr (std::is_integral_v<T>) {
    if (std::cmp_less(+value, 0)) return row.negative(0 - static_cast<uint64_t>(value));
    write_cells(row, static_cast<uint64_t>(value));
  } else if constexpr (std::is_enum_v<T>) {
    write_cells(row, +std::to_underlying(value));
  } else if constexpr (Floating<T> || std::same_as<T, Decimal>) {
    row.fraction(value);
  } else if constexpr (Optional<T>) {
    if (value) return write_cells(row, *value);
    for (size_t i = 0; i != kColumns<T>; ++i) row.missing();
  } else if constexpr (Spread<T>) {
    [[maybe_unused]] const auto& [... parts] = value;
    (write_cells(row, parts), ...);
  } else {
    row.begin_list();
    for (const auto& item : value) write_item(row, item);
    row.end_list();
  }
}

// In a list, a tuple or a struct is a list of its own.
template <typename T>
void write_item(RowWriter& row, const T& item) {
  if constexpr (Optional<T>) {
    item ? write_item(row, *item) : row.missing();
  } else if constexpr (Product<T> && Spread<T>) {
    row.begin_list();
    write_cells(row, item);
    row.end_list();
  } else {
    write_cells(row, item);
  }
}

template <typename K>
void write_key(RowWriter& row, PaddedStr key) {
  Scratch scratch;
  write_cells(row, decode_key<K>(key, scratch));
}

// A row for each record.
template <typename K, typename V>
class PairRows : public RecordOperator {
 public:
  explicit PairRows(RowWriter& row) : row_(row) {}

  void push(Batch batch) override {
    for (const Record& record : batch) {
      write_cells(row_, decode_key<K>(record.key(), scratch_));
      write_cells(row_, decode_value<V>(record.value()));
      row_.end_row();
    }
  }
  void flush() override {}

 private:
  RowWriter& row_;
  Scratch scratch_;
};

// A row for each key, with its values as a list. The list is never held whole.
template <typename K, typename V>
class ListRows : public RecordOperator {
 public:
  explicit ListRows(RowWriter& row) : row_(row) {}

  void push(Batch batch) override {
    for (const Record& record : batch) {
      if (!in_row_ || !equal(record.key(), key_.view())) begin_row(record.key());
      Reader values = reader_of(record.value());
      if constexpr (Bulk<V>) {
        add_in_bulk(values);
      } else {
        while (values.in != values.end) write_item(row_, take_value<V>(values));
      }
    }
  }

  void flush() override {
    if (!std::exchange(in_row_, false)) return;
    if constexpr (Bulk<V>)
      row_.scalars(std::span<const V>(pending_.data(), std::exchange(pending_count_, 0)));
    row_.end_list();
    row_.end_row();
  }

 private:
  void add_in_bulk(Reader values) {
    size_t count = pending_count_;
    while (values.in != values.end) {
      pending_[count++] = take_value<V>(values);
      if (count == pending_.size())
        row_.scalars(std::span<const V>(pending_.data(), std::exchange(count, 0)));
    }
    pending_count_ = count;
  }

  void begin_row(PaddedStr key) {
    flush();
    in_row_ = true;
    key_.assign(key);
    write_cells(row_, decode_key<K>(key, scratch_));
    row_.begin_list();
  }

  RowWriter& row_;
  bool in_row_ = false;
  PaddedString key_;
  std::array<V, Bulk<V> ? kBatchSize : 0> pending_;
  size_t pending_count_ = 0;
  Scratch scratch_;
};

}  // namespace quern::detail
