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
  // What long lists are made of comes in bulk. Outside a list there is just one.
  virtual void scalars(std::span<const uint64_t> values) = 0;
  virtual void scalars(std::span<const Document> values) = 0;
  virtual void scalars(std::span<const Place> values) = 0;
  virtual void begin_list() = 0;
  virtual void end_list() = 0;
  virtual void end_row() = 0;
};

enum class CellType : uint8_t { text, integer, real, decimal, place, list };

struct Table {
  std::vector<std::string> columns;
  std::vector<CellType> types;
  size_t key_columns = 0;
  bool verbatim = false;       // tsv gets no escapes
  bool drops_repeats = false;  // from its lists
  Factory<RecordOperator, RowWriter> rows;
};

template <typename T>
concept Bulk = requires(RowWriter& row, std::span<const T> values) { row.scalars(values); };

// Whether a T takes the cells of its parts, and not one of its own.
template <typename T>
concept Spread =
    (Product<T> && !Atom<T>) || Optional<T> || kIsA<T, Descending> || std::same_as<T, Unit>;

template <typename T>
constexpr CellType cell_type() {
  if constexpr (String<T> || std::same_as<T, char> || (Atom<T> && !std::same_as<T, Place>)) {
    return CellType::text;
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
  } else if constexpr (Atom<T>) {
    row.text(value.to_string());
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
  ListRows(RowWriter& row, bool drop_repeats) : row_(row), drop_repeats_(drop_repeats) {}

  void push(Batch batch) override {
    for (const Record& record : batch) {
      if (!in_row_ || !equal(record.key(), key_.view())) begin_row(record.key());
      if constexpr (Bulk<V>) {
        add_in_bulk(reader_of(record.value()));
      } else {
        add_singly(reader_of(record.value()));
      }
    }
  }

  void flush() override {
    if (!std::exchange(in_row_, false)) return;
    write_pending();
    row_.end_list();
    row_.end_row();
  }

 private:
  void add_singly(Reader values) {
    PaddedStr previous = last_bytes_.view();
    while (values.in != values.end) {
      const char* const begin = values.in;
      const V value = take_value<V>(values);
      const PaddedStr bytes(begin, values.in - begin);
      if (!drop_repeats_ || !equal(bytes, std::exchange(previous, bytes))) write_item(row_, value);
    }
    if (drop_repeats_) last_bytes_.assign(previous);
  }

  // The last value stays pending, to be compared with the next.
  void add_in_bulk(Reader values) {
    const bool keeps_repeats = !drop_repeats_;
    size_t count = pending_count_;
    V last = count > 0 ? pending_[count - 1] : V{};
    while (values.in != values.end) {
      const V value = take_value<V>(values);
      pending_[count] = value;
      count += keeps_repeats || count == 0 || value != last ? 1 : 0;
      last = value;
      if (count < pending_.size()) continue;
      pending_count_ = count - 1;
      write_pending();
      pending_[0] = last;
      count = 1;
    }
    pending_count_ = count;
  }

  void write_pending() {
    if constexpr (Bulk<V>)
      row_.scalars(std::span<const V>(pending_.data(), std::exchange(pending_count_, 0)));
  }

  void begin_row(PaddedStr key) {
    flush();
    in_row_ = true;
    key_.assign(key);
    last_bytes_.assign({key.data(), 0});  // no value is encoded as nothing
    write_cells(row_, decode_key<K>(key, scratch_));
    row_.begin_list();
  }

  RowWriter& row_;
  bool drop_repeats_;
  bool in_row_ = false;
  PaddedString key_;
  PaddedString last_bytes_;
  std::array<V, Bulk<V> ? kBatchSize : 0> pending_;
  size_t pending_count_ = 0;
  Scratch scratch_;
};

}  // namespace quern::detail
