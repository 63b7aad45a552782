#include "plan/table_loader.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <format>

#include "base/fail.h"
#include "base/join.h"
#include "base/record_limit.h"
#include "formats/utf8.h"
#include "plan/fractions.h"

namespace quern {
namespace {

using detail::CellType;

// A place is a line number or text, and INTEGER leaves both as they are. A Decimal may be text too,
// which REAL would round.
Str sql_type(CellType type) {
  if (type == CellType::decimal) return "";
  return type == CellType::real                                 ? "REAL"
         : type == CellType::integer || type == CellType::place ? "INTEGER"
                                                                : "TEXT";
}

template <typename Number>
std::optional<Number> number_in(Str cell) {
  Number number{};
  const auto [end, error] = std::from_chars(cell.begin(), cell.end(), number);
  return error == std::errc() && end == cell.end() ? std::optional(number) : std::nullopt;
}

bool is_kept_by_double(Str fraction) {
  std::array<char, kLongestFraction> digits;
  return Str(digits.data(), put_fraction(digits.data(), number_in<double>(fraction).value())) ==
         fraction;
}

}  // namespace

TableLoader::TableLoader(const Settings& settings, const detail::Table& table)
    : table_(table),
      name_(settings.name.substr(settings.name.rfind(' ') + 1)),
      database_(settings.output, settings.overwrite) {
  std::vector<std::string> columns;
  columns.reserve(table.columns.size());
  for (size_t i = 0; i < table.columns.size(); ++i) {
    columns.push_back(
        std::format("{} {}", sql_identifier(table.columns[i]), sql_type(table.types[i])));
  }
  Database& draft = database_.draft();
  // Building the index sorts, and so may spill.
  if (access(settings.temp_folder.c_str(), W_OK) == 0) {
    draft.execute("PRAGMA temp_store_directory = " + sql_identifier(settings.temp_folder));
  }
  draft.execute(std::format("CREATE TABLE {} ({})", sql_identifier(name_), join(columns, ", ")));
  insert_.emplace(draft, std::format("INSERT INTO {} VALUES ({})", sql_identifier(name_),
                                     join(std::string(columns.size(), '?'), ", ")));
}

void TableLoader::write(Str text) {
  unread_ += text;
  size_t row = 0;
  for (size_t end = 0; (end = unread_.find('\0', searched_)) != Str::npos;) {
    searched_ = end + 1;
    cell_ends_.push_back(end - row);
    if (cell_ends_.size() < table_.columns.size()) continue;
    size_t begin = 0;
    for (size_t i = 0; i < cell_ends_.size(); begin = cell_ends_[i++] + 1) {
      bind(i, Str(unread_).substr(row + begin, cell_ends_[i] - begin));
    }
    insert_.value().step();
    unescaped_.clear();
    cell_ends_.clear();
    row = searched_;
  }
  unread_.erase(0, row);
  searched_ = unread_.size();
  if (unread_.size() > longest_record()) throw RecordTooLong("table " + name_, "row");
}

void TableLoader::bind(size_t column, Str cell) {
  Database::Statement& insert = insert_.value();
  const auto parameter = static_cast<int>(column);
  if (cell == kNull) {
    insert.bind_null(parameter);
  } else if (table_.types[column] == CellType::real ||
             (table_.types[column] == CellType::decimal && is_kept_by_double(cell))) {
    insert.bind_real(parameter, number_in<double>(cell).value());
  } else if (table_.types[column] == CellType::integer) {
    const auto number = number_in<int64_t>(cell);
    if (!number) fail("{} is too large for an integer of SQLite's; use another --format", cell);
    insert.bind_integer(parameter, *number);
  } else {
    detail::Reader reader{cell.begin(), cell.end() + 1, &unescaped_};
    const Str text = detail::take_terminated(reader);
    is_valid_utf8(text) ? insert.bind_text(parameter, text) : insert.bind_blob(parameter, text);
  }
}

void TableLoader::commit() {
  insert_.reset();
  std::vector<std::string> key(table_.key_columns);
  std::transform(table_.columns.begin(), table_.columns.begin() + std::ssize(key), key.begin(),
                 sql_identifier);
  if (!key.empty()) {
    database_.draft().execute(std::format("CREATE INDEX {} ON {} ({})",
                                          sql_identifier(name_ + "_by_key"), sql_identifier(name_),
                                          join(key, ", ")));
  }
  database_.commit();
}

}  // namespace quern
