#include "tables/column_names.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/fail.h"

namespace quern {

RowSpec::RowSpec(std::vector<Column> wanted, ColumnOrder column_order, RowOptions options)
    : RowOptions(options), columns(std::move(wanted)), order(std::move(column_order)) {
  if (columns.empty()) fail("the job asks for rows, but for none of their columns");
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto count_in = [&](Str names) {
      return positions_named(columns[i], names_in_order(names)).size();
    };
    if (!order.given.empty() && count_in(order.given) != 1) {
      fail<UsageError>("{} must name {} just once, with commas between the names",
                       offers_columns ? "--columns" : "the order of the columns", name_of(i));
    }
    if (order.looks_usual && count_in(order.usual) != 1) {
      fail("the job's usual order of columns must name {} just once", name_of(i));
    }
  }
}

Str RowSpec::name_of(size_t column) const {
  const Str names = columns[column].names;
  return names.substr(0, names.find('|'));
}

bool RowSpec::reads_numbers() const { return std::ranges::any_of(columns, &Column::holds_numbers); }

Positions RowSpec::find_columns(const Fields& names) const {
  Positions positions;
  for (const Column& column : columns) {
    const Positions found = positions_named(column, names);
    if (found.empty()) return {};
    positions.push_back(found[0]);
  }
  return positions;
}

std::string plain_name(Str name) {
  std::string plain;
  for (const char c : name) {
    if (!kNameFiller.contains(c)) plain += ascii::lower(c);
  }
  return plain;
}

Fields names_of(const Column& column) {
  return split_whole(plain_name(column.names), "|", Quotes::doubled);
}

Fields names_in_order(Str order) {
  Fields names = split_whole(order, ",", Quotes::doubled);
  if (starts_with_heading(order) && names.at(0).ends_with(':')) names[0].pop_back();
  return names;
}

Positions positions_named(const Column& column, const Fields& names) {
  const Fields accepted = names_of(column);
  Positions found;
  for (uint32_t i = 0; i < names.size(); ++i) {
    if (std::ranges::contains(accepted, plain_name(names[i]))) found.push_back(i);
  }
  return found;
}

}  // namespace quern
