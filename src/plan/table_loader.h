#pragma once

#include <quern/detail/rows.h>

#include "io/result_database.h"
#include "plan/settings.h"

namespace quern {

// Puts a result into a database, as one indexed table. It reads the text that the row formatter
// makes for Format::sqlite: each cell ends in a zero byte, and text is escaped as in a key.
class TableLoader {
 public:
  // A cell with no value. No text is escaped so.
  static constexpr Str kNull = "\1\3";

  TableLoader(const Settings& settings, const detail::Table& table);

  // The text may end anywhere.
  void write(Str text);
  void commit();

 private:
  void bind(size_t column, Str cell);

  const detail::Table& table_;
  std::string name_;
  ResultDatabase database_;
  std::optional<Database::Statement> insert_;
  std::string unread_;  // from the start of a row
  size_t searched_ = 0;
  std::vector<size_t> cell_ends_;
  detail::Scratch unescaped_;
};

}  // namespace quern
