#pragma once

#include <quern/rows.h>

#include <string>
#include <vector>

#include "tables/fields.h"

// What a job asks of delimited rows, and how its columns are found among the names of a header.

namespace quern {

using Positions = std::vector<uint32_t>;

// Whether an order is like "movie:,user,rating".
inline bool starts_with_heading(Str order) {
  return order.substr(0, order.find(',')).ends_with(':');
}

// What the command line has to say about delimited rows.
struct RowOptions {
  Quotes quotes = Quotes::unstated;
  bool offers_columns = false;  // the program has --columns, so messages may recommend it
};

struct RowSpec : RowOptions {
  // Throws if the given order lacks a column.
  RowSpec(std::vector<Column> wanted, ColumnOrder column_order, RowOptions options);

  // For messages.
  Str name_of(size_t column) const;

  bool reads_numbers() const;
  bool has_headings() const {
    return starts_with_heading(order.given) || starts_with_heading(order.usual);
  }

  // Of the first match for each column. Empty if a column has none.
  Positions find_columns(const Fields& names) const;

  std::vector<Column> columns;
  ColumnOrder order;
};

// These do not count in a name, and nor does case.
inline constexpr Str kNameFiller = " _-\r\n";

std::string plain_name(Str name);

// The plain names that the column may have.
Fields names_of(const Column& column);

// The names in an order such as "user,movie,rating".
Fields names_in_order(Str order);

Positions positions_named(const Column& column, const Fields& names);

}  // namespace quern
