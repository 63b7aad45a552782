#include "output/database_sink.h"

#include <unistd.h>

#include <format>

#include "base/fail.h"
#include "base/fractions.h"
#include "base/join.h"
#include "runtime/runtime.h"
#include "text/utf8.h"

namespace quern {
namespace {

// A place is a line number or text, and INTEGER leaves both as they are. A Decimal may be text too,
// which REAL would round.
Str sql_type(CellType type) {
  switch (type) {
    case CellType::decimal:
      return "";
    case CellType::real:
      return "REAL";
    case CellType::integer:
    case CellType::boolean:
    case CellType::place:
      return "INTEGER";
    default:
      return "TEXT";
  }
}

bool is_kept_by_double(Decimal number) {
  std::array<char, kLongestFraction> digits;
  return Str(digits.data(), put_fraction(digits.data(), number.to_double())) == number.to_string();
}

}  // namespace

DatabaseSink::DatabaseSink(const OutputSettings& settings)
    : program_(settings.name.substr(settings.name.rfind(' ') + 1)),
      database_(settings.output, settings.overwrite) {
  // Building an index sorts, and so may spill. SQLite has one such folder for the whole process.
  if (Runtime::current().owns_process && access(settings.temp_folder.c_str(), W_OK) == 0) {
    database_.draft().execute("PRAGMA temp_store_directory = " +
                              sql_identifier(settings.temp_folder));
  }
}

void DatabaseSink::begin(const Schema& schema) {
  end_table();
  table_ = schema;
  if (table_.name.empty()) table_.name = program_;
  std::vector<std::string> columns;
  columns.reserve(schema.columns.size());
  for (const auto& [name, type] : schema.columns)
    columns.push_back(std::format("{} {}", sql_identifier(name), sql_type(type)));
  Database& draft = database_.draft();
  draft.execute(
      std::format("CREATE TABLE {} ({})", sql_identifier(table_.name), join(columns, ", ")));
  insert_.emplace(draft, std::format("INSERT INTO {} VALUES ({})", sql_identifier(table_.name),
                                     join(std::string(columns.size(), '?'), ", ")));
}

void DatabaseSink::write(const Cells& row) {
  for (int parameter = 0; const Cell& cell : row) bind(parameter++, cell);
  insert_.value().step();
  texts_.clear();
}

void DatabaseSink::bind(int parameter, const Cell& cell) {
  Database::Statement& insert = insert_.value();
  cell.variant().visit([&]<typename T>(const T& value) {
    if constexpr (std::same_as<T, bool> || std::same_as<T, int64_t>) {
      insert.bind_integer(parameter, value);
    } else if constexpr (std::same_as<T, uint64_t>) {
      fail("{} is too large for an integer of SQLite's; use another --format", value);
    } else if constexpr (std::same_as<T, double>) {
      insert.bind_real(parameter, value);
    } else if constexpr (std::same_as<T, std::string>) {
      is_valid_utf8(value) ? insert.bind_text(parameter, value)
                           : insert.bind_blob(parameter, value);
    } else if constexpr (requires { value.to_string(); }) {
      if constexpr (std::same_as<T, Decimal>) {
        if (is_kept_by_double(value)) return insert.bind_real(parameter, value.to_double());
      }
      insert.bind_text(parameter, texts_.emplace_front(value.to_string()));
    } else {
      insert.bind_null(parameter);
    }
  });
}

void DatabaseSink::end_table() {
  insert_.reset();
  std::vector<std::string> key;
  for (const Field& column : std::span(table_.columns).first(table_.key_columns))
    key.push_back(sql_identifier(column.name));
  if (key.empty()) return;
  database_.draft().execute(std::format("CREATE INDEX {} ON {} ({})",
                                        sql_identifier(table_.name + "_by_key"),
                                        sql_identifier(table_.name), join(key, ", ")));
}

void DatabaseSink::commit() {
  end_table();
  database_.commit();
}

}  // namespace quern
