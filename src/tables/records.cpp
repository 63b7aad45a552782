#include <quern/records.h>

#include <format>
#include <ranges>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/units.h"

namespace quern::detail {
namespace {

template <typename T>
std::optional<Cell> read_as(const Row& row, size_t column, const Column& name) {
  T field{};
  return read_member(row, column, name, field) ? std::optional<Cell>(std::move(field))
                                               : std::nullopt;
}

std::optional<Cell> read_cell(const Row& row, size_t column, const Column& name, CellType type) {
  if (row[column].empty()) return Cell();
  switch (type) {
    case CellType::integer:
      return read_as<int64_t>(row, column, name);
    case CellType::real:
      return read_as<double>(row, column, name);
    case CellType::decimal:
      return read_as<Decimal>(row, column, name);
    case CellType::boolean:
      return read_as<bool>(row, column, name);
    case CellType::date:
      return read_as<Date>(row, column, name);
    case CellType::timestamp:
      return read_as<Timestamp>(row, column, name);
    default:
      return read_as<Str>(row, column, name);
  }
}

}  // namespace

std::vector<Column> columns_of(const std::vector<Field>& fields) {
  std::vector<Column> columns;
  for (const auto& [name, type] : fields) {
    if (type == CellType::place || type == CellType::list)
      fail("the column {:?} cannot be read as a place or a list; read it as text", name);
    const bool is_number =
        type == CellType::integer || type == CellType::real || type == CellType::decimal;
    columns.push_back(is_number ? Column::of_numbers(name) : Column(name));
  }
  return columns;
}

bool read_cells(const Row& row, std::span<const Column> names, std::span<const Field> fields,
                Cells& cells) {
  cells.clear();
  for (size_t i = 0; i < fields.size(); ++i) {
    std::optional<Cell> cell = read_cell(row, i, names[i], fields[i].type);
    if (!cell) return false;
    cells.push_back(std::move(*cell));
  }
  return true;
}

void match_columns(std::vector<Column>& columns, std::initializer_list<bool> are_numbers) {
  if (columns.size() != are_numbers.size()) {
    fail("the job names {} for a type with {}", format_count(columns.size(), "column"),
         format_count(are_numbers.size(), "member"));
  }
  for (auto [column, is_number] : std::views::zip(columns, are_numbers)) {
    column.holds_numbers |= is_number;
  }
}

std::optional<bool> parse_bool(Str text) {
  const auto is_any_of = [&](std::initializer_list<Str> words) {
    return std::ranges::any_of(words, [&](Str word) { return ascii::equals(text, word); });
  };
  if (is_any_of({"true", "t", "yes", "y", "1"})) return true;
  if (is_any_of({"false", "f", "no", "n", "0"})) return false;
  return std::nullopt;
}

void reject_field(const Row& row, size_t column, const Column& name, Str form) {
  const Str first_name = Str(name.names).substr(0, name.names.find('|'));
  row.reject(row[column].empty() ? std::format("the {} is missing; fill it in", first_name)
                                 : std::format("the {} is {:?}, but must be {}", first_name,
                                               row[column].substr(0, 40), form));
}

}  // namespace quern::detail
