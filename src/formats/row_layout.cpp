#include "formats/row_layout.h"

#include <algorithm>
#include <array>
#include <format>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/join.h"
#include "formats/fields.h"

namespace quern {
namespace {

using Fields = std::vector<std::string>;
using Positions = std::vector<uint32_t>;

// Where two do equally well, the one that is less likely to be part of a value comes first.
constexpr std::array<Str, 5> kSeparators{"\t", "::", ";", ",", "|"};

Fields split(Str line, Str separator) {
  Fields fields;
  split_record(line, separator, fields);
  return fields;
}

std::string plain_name(Str name) {
  std::string plain;
  for (const char c : name) {
    if (!Str(" _-\r\n").contains(c)) plain += ascii::lower(c);
  }
  return plain;
}

Positions positions_named(const Column& column, const Fields& names) {
  const Fields accepted = split(plain_name(column.names), "|");
  Positions found;
  for (uint32_t i = 0; i < names.size(); ++i) {
    if (std::ranges::contains(accepted, plain_name(names[i]))) found.push_back(i);
  }
  return found;
}

// Of the first match for each column. Empty if a column has none.
Positions find_columns(const RowSpec& spec, const Fields& names) {
  Positions positions;
  for (const Column& column : spec.columns) {
    const Positions found = positions_named(column, names);
    if (found.empty()) return {};
    positions.push_back(found[0]);
  }
  return positions;
}

size_t count_cells(const Fields& fields) {
  return fields.size() - std::ranges::count(fields, Str(""));
}

bool has_number(const Fields& fields) {
  return std::ranges::any_of(fields,
                             [](Str field) { return parse_number(field, ";").has_value(); });
}

void set_widths(const Fields& fields, RowLayout& layout) {
  layout.width = static_cast<uint32_t>(fields.size());
  layout.least_width = static_cast<uint32_t>(filled_width(fields));
  for (const uint32_t position : layout.positions) {
    if (position != RowLayout::kLabel)
      layout.least_width = std::max(layout.least_width, position + 1);
  }
  layout.width = std::max(layout.width, layout.least_width);
}

bool try_usual_order(Str line, const RowSpec& spec, bool in_block, RowLayout& layout) {
  if (!spec.order.looks_usual) return false;
  for (const Str separator : kSeparators) {
    Fields fields = split(line, separator);
    if (in_block) fields.insert(fields.begin(), "1");
    if (!spec.order.looks_usual(fields)) continue;
    layout = {std::string(separator), find_columns(spec, split(spec.order.usual, ","))};
    if (in_block) {
      fields.erase(fields.begin());
      for (uint32_t& position : layout.positions)
        position = position == 0 ? RowLayout::kLabel : position - 1;
    }
    set_widths(fields, layout);
    return true;
  }
  return false;
}

// Chooses the separator under which the most number columns hold numbers, and then that which gives
// the most fields. Returns the fields, or none if the line is too short to be a row.
Fields try_given_order(Str line, const RowSpec& spec, RowLayout& layout) {
  const Positions positions = find_columns(spec, split(spec.order.given, ","));
  Fields best;
  size_t most_numbers = 0;
  for (const Str separator : kSeparators) {
    const Fields fields = split(line, separator);
    if (fields.size() <= std::ranges::max(positions)) continue;
    size_t numbers = 0;
    for (size_t i = 0; i < positions.size(); ++i) {
      if (spec.columns[i].holds_numbers && parse_number(fields[positions[i]], ";")) ++numbers;
    }
    if (std::pair(numbers, fields.size()) <= std::pair(most_numbers, best.size())) continue;
    most_numbers = numbers;
    best = fields;
    layout = {std::string(separator), positions};
  }
  if (count_cells(best) < std::min<size_t>(positions.size(), 2)) return {};
  set_widths(best, layout);
  return best;
}

}  // namespace

RowSpec::RowSpec(std::vector<Column> wanted, ColumnOrder column_order)
    : columns(std::move(wanted)), order(std::move(column_order)) {
  if (columns.empty()) fail("the job asks for rows, but for none of their columns");
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto count_in = [&](Str names) {
      return positions_named(columns[i], split(names, ",")).size();
    };
    if (!order.given.empty() && count_in(order.given) != 1) {
      fail<UsageError>("--columns must name {} just once, with commas between the names",
                       name_of(i));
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

bool RowLayout::has_blocks() const { return std::ranges::contains(positions, kLabel); }

LayoutSearch::Verdict LayoutSearch::examine(Str line, const RowSpec& spec, bool in_block,
                                            RowLayout& layout) {
  if (is_blank(line) || (spec.order.allows_blocks && !block_label(line).empty())) {
    lines_ += count_line_ends(line);
    return Verdict::passed_over;
  }
  Fields header;
  for (const Str separator : kSeparators) {
    const Fields names = split(line, separator);
    if (names.size() <= header.size() || find_columns(spec, names).empty()) continue;
    header = names;
    layout.separator = separator;
  }
  const bool by_hand = !spec.order.given.empty();
  bool is_row =
      header.empty() && (in_block || !by_hand) && try_usual_order(line, spec, in_block, layout);
  if (header.empty() && !is_row && by_hand) {
    header = try_given_order(line, spec, layout);
    is_row = !header.empty() &&
             (has_number(header) || std::ranges::none_of(spec.columns, &Column::holds_numbers));
  }
  if (is_row) {
    if (widest_ > 1 && !by_hand) give_up(spec);  // that line may be a header with another order
    return Verdict::first_row;
  }
  if (header.empty()) {
    note_title(line, spec);
    return Verdict::passed_over;
  }
  if (widest_with_number_ >= std::max<size_t>(count_cells(header), 2)) {
    throw LayoutFault{"this header comes after lines that look like rows; move it to the top"};
  }
  return Verdict::header;
}

void LayoutSearch::note_title(Str line, const RowSpec& spec) {
  for (const Str separator : kSeparators) {
    const Fields fields = split(line, separator);
    widest_ = std::max(widest_, count_cells(fields));
    if (has_number(fields))
      widest_with_number_ = std::max(widest_with_number_, count_cells(fields));
  }
  titles_.push_back(lines_);
  if (titles_.size() > kMostTitles) give_up(spec);
  lines_ += count_line_ends(line);
}

void LayoutSearch::read_header(const Fields& names, const RowSpec& spec, RowLayout& layout) {
  const bool by_hand = !spec.order.given.empty();
  for (size_t i = 0; i < spec.columns.size() && !by_hand; ++i) {
    const Positions found = positions_named(spec.columns[i], names);
    if (found.size() == 1) continue;
    throw LayoutFault{std::format(
        "{} columns of this header could be the {}; rename some, or give the order with --columns",
        found.size(), spec.name_of(i))};
  }
  layout.positions = find_columns(spec, by_hand ? split(spec.order.given, ",") : names);
  set_widths(names, layout);
  layout.header = names;
}

void LayoutSearch::give_up(const RowSpec& spec) const {
  if (titles_.empty()) return;
  std::vector<Str> names;
  names.reserve(spec.columns.size());
  for (size_t i = 0; i < spec.columns.size(); ++i) names.push_back(spec.name_of(i));
  const std::string reason =
      !spec.order.given.empty()
          ? std::format(
                "no row has the columns {}; correct --columns, or separate the fields by commas, "
                "tabs, semicolons, | or ::",
                spec.order.given)
          : std::format(
                "the order of the columns is unclear: no header names {}{}; add a header, or list "
                "the file's columns, from the left, with --columns",
                join(names, " and "),
                spec.order.looks_usual ? ", and this line does not look like " + spec.order.usual
                                       : "");
  throw LayoutFault{reason, lines_ - titles_[0]};
}

std::vector<uint64_t> LayoutSearch::titles_above() const {
  std::vector<uint64_t> distances = titles_;
  for (uint64_t& line : distances) line = lines_ - line;
  return distances;
}

}  // namespace quern
