#pragma once

#include <quern/detail/codec.h>
#include <quern/detail/feed.h>

// Turns typed records into the cells of a result, in any format.

namespace quern::detail {

// A cell is a scalar or a list. Lists may nest.
class RowWriter {
 public:
  virtual ~RowWriter() = default;

  virtual void text(Str value) = 0;
  virtual void negative(uint64_t magnitude) = 0;
  virtual void fraction(double value) = 0;
  // What long lists are made of comes in bulk. Outside a list there is just one.
  virtual void scalars(std::span<const uint64_t> values) = 0;
  virtual void scalars(std::span<const Document> values) = 0;
  virtual void scalars(std::span<const Place> values) = 0;
  virtual void begin_list() = 0;
  virtual void end_list() = 0;
  virtual void end_row() = 0;
};

enum class CellType : uint8_t { text, integer, real, place, list };

struct Table {
  std::vector<std::string> columns;
  std::vector<CellType> types;
  size_t key_columns = 0;
  bool verbatim = false;       // tsv gets no escapes
  bool drops_repeats = false;  // from its lists
  Factory<RecordOperator, RowWriter> rows;
};

template <typename T>
inline constexpr size_t kColumns = 1;
template <>
inline constexpr size_t kColumns<Unit> = 0;
template <typename T>
inline constexpr size_t kColumns<Descending<T>> = kColumns<T>;
template <typename... Parts>
inline constexpr size_t kColumns<std::tuple<Parts...>> = (kColumns<Parts> + ...);
template <typename A, typename B>
inline constexpr size_t kColumns<std::pair<A, B>> = kColumns<A> + kColumns<B>;

template <typename T>
void add_cell_types(std::vector<CellType>& types) {
  if constexpr (String<T> || std::is_same_v<T, char> || std::is_same_v<T, Document>) {
    types.push_back(CellType::text);
  } else if constexpr (std::is_integral_v<T>) {
    types.push_back(CellType::integer);
  } else if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, Decimal>) {
    types.push_back(CellType::real);
  } else if constexpr (Tuple<T>) {
    std::apply([&]<typename... Parts>(const Parts&...) { (add_cell_types<Parts>(types), ...); },
               T{});
  } else if constexpr (requires { T::value; }) {
    add_cell_types<decltype(T::value)>(types);
  } else if constexpr (!std::is_same_v<T, Unit>) {
    types.push_back(std::is_same_v<T, Place> ? CellType::place : CellType::list);
  }
}

template <typename K, typename V>
std::vector<CellType> cell_types() {
  std::vector<CellType> types;
  add_cell_types<std::pair<K, V>>(types);
  return types;
}

template <typename T>
concept Bulk = requires(RowWriter& row, std::span<const T> values) { row.scalars(values); };

template <typename T>
void write_item(RowWriter& row, const T& item);

// A tuple takes a cell for each part.
template <typename T>
void write_cells(RowWriter& row, const T& value) {
  if constexpr (String<T>) {
    row.text(value);
  } else if constexpr (std::is_same_v<T, char>) {
    row.text({&value, 1});
  } else if constexpr (Bulk<T>) {
    row.scalars(std::span(&value, 1));
  } else if constexpr (std::is_integral_v<T>) {
    if (std::cmp_less(+value, 0)) return row.negative(0 - static_cast<uint64_t>(value));
    write_cells(row, static_cast<uint64_t>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    row.fraction(value);
  } else if constexpr (std::is_same_v<T, Decimal>) {
    row.fraction(value.to_double());
  } else if constexpr (Tuple<T>) {
    std::apply([&](const auto&... parts) { (write_cells(row, parts), ...); }, value);
  } else if constexpr (requires { value.value; }) {
    write_cells(row, value.value);
  } else if constexpr (!std::is_same_v<T, Unit>) {
    row.begin_list();
    for (const auto& item : value) write_item(row, item);
    row.end_list();
  }
}

// In a list, a tuple is a list of its own.
template <typename T>
void write_item(RowWriter& row, const T& item) {
  if constexpr (Tuple<T>) row.begin_list();
  write_cells(row, item);
  if constexpr (Tuple<T>) row.end_list();
}

// For showing a key in a report.
using KeyWriter = void (*)(RowWriter& row, PaddedStr key);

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
