// The tables of results whose shape is known only at run time, and the names of any.

#include <quern/detail/rows.h>

#include <ranges>

#include "base/fail.h"
#include "base/units.h"

namespace quern::detail {
namespace {

bool has_type(const Cell& cell, CellType type) {
  return cell.variant().visit([&]<typename T>(const T& /*value*/) {
    return std::same_as<T, std::monostate> || cell_type<T>() == type;
  });
}

class CellRows : public RecordOperator {
 public:
  CellRows(RowWriter& row, std::vector<Field> columns, size_t key_columns, bool has_values)
      : row_(row),
        columns_(std::move(columns)),
        key_columns_(key_columns),
        has_values_(has_values) {}

  void push(Batch batch) override {
    const std::span<const Field> columns = columns_;
    for (const Record& record : batch) {
      write(decode_key<Cells>(record.key(), scratch_), columns.first(key_columns_));
      write(has_values_ ? decode_value<Cells>(record.value()) : Cells(),
            columns.subspan(key_columns_));
      row_.end_row();
    }
  }
  void flush() override {}

 private:
  void write(const Cells& cells, std::span<const Field> columns) {
    if (cells.size() != columns.size()) {
      fail("write_cells() names {} where a row has {}", format_count(columns.size(), "column"),
           format_count(cells.size(), "cell"));
    }
    for (const auto& [cell, column] : std::views::zip(cells, columns)) {
      if (!has_type(cell, column.type))
        fail("the column {:?} gets {}, which is not its type", column.name, cell.type_name());
      write_cell(row_, cell);
    }
  }

  RowWriter& row_;
  std::vector<Field> columns_;
  size_t key_columns_;
  bool has_values_;
  Scratch scratch_;
};

}  // namespace

void write_cell(RowWriter& row, const Cell& cell) {
  cell.variant().visit([&]<typename T>(const T& value) {
    if constexpr (std::same_as<T, std::monostate>) {
      row.missing();
    } else {
      write_cells(row, value);
    }
  });
}

Table table_of(std::initializer_list<Str> names, const std::vector<CellType>& types,
               size_t key_columns, Factory<RecordOperator, RowWriter> rows) {
  Table table{.key_columns = key_columns, .rows = std::move(rows)};
  for (const auto& [name, type] : std::views::zip(names, types))
    table.columns.push_back({std::string(name), type});
  return table;
}

Table table_of_cells(std::vector<Field> keys, const std::vector<Field>& values, bool has_values) {
  const size_t key_columns = keys.size();
  std::vector<Field> columns = std::move(keys);
  columns.append_range(values);
  if (columns.empty()) fail("write_cells() needs at least one column");
  return {columns, key_columns, [=](RowWriter& row) {
            return std::make_unique<CellRows>(row, columns, key_columns, has_values);
          }};
}

}  // namespace quern::detail
