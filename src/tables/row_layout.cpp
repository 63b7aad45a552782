#include "tables/row_layout.h"

#include <algorithm>
#include <format>

#include "base/join.h"

namespace quern {
namespace {

constexpr size_t kLongestRecentLine = 64 * 1024;

bool has_number(const Fields& fields) {
  return std::ranges::any_of(fields,
                             [](Str field) { return parse_number(field, ";").has_value(); });
}

// Under a heading, a row lacks its first column, so the layout is found with a stand-in for that.
Fields with_stand_in(Fields fields, bool is_under_heading) {
  if (is_under_heading && !fields.empty()) fields.insert(fields.begin(), "1");
  return fields;
}

void drop_stand_in(Fields& fields, RowLayout& layout) {
  fields.erase(fields.begin());
  for (uint32_t& position : layout.positions)
    position = position == 0 ? RowLayout::kHeading : position - 1;
}

bool try_usual_order(Str record, const RowSpec& spec, bool is_under_heading, RowLayout& layout) {
  if (!spec.order.looks_usual) return false;
  for (const Str separator : kSeparators) {
    Fields fields = with_stand_in(split_whole(record, separator, spec.quotes), is_under_heading);
    if (fields.empty() || !spec.order.looks_usual(fields)) continue;
    layout = {std::string(separator), spec.find_columns(names_in_order(spec.order.usual))};
    if (is_under_heading) drop_stand_in(fields, layout);
    layout.set_widths(fields);
    return true;
  }
  return false;
}

// Chooses the separator under which the most number columns hold numbers, and then that which gives
// the most fields. Returns the fields, or none if the record is too short to be a row.
Fields try_given_order(Str record, const RowSpec& spec, bool is_under_heading, RowLayout& layout) {
  const Positions positions = spec.find_columns(names_in_order(spec.order.given));
  Fields best;
  size_t most_numbers = 0;
  for (const Str separator : kSeparators) {
    const Fields fields =
        with_stand_in(split_whole(record, separator, spec.quotes), is_under_heading);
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
  if (count_filled(best) < std::min<size_t>(positions.size(), 2)) return {};
  if (is_under_heading) drop_stand_in(best, layout);
  layout.set_widths(best);
  return best;
}

}  // namespace

void RowLayout::set_widths(const Fields& record) {
  least_width = static_cast<uint32_t>(filled_width(record));
  for (const uint32_t position : positions) {
    if (position != kHeading) least_width = std::max(least_width, position + 1);
  }
  width = std::max(static_cast<uint32_t>(record.size()), least_width);
}

bool RowLayout::fits(const Fields& record) const {
  return record.size() >= least_width && filled_width(record) <= width;
}

bool RowLayout::has_headings() const { return std::ranges::contains(positions, kHeading); }

LayoutSearch::Finding LayoutSearch::examine(Str line, const RowSpec& spec, bool is_under_heading,
                                            RowLayout& layout) {
  // Excel reads the separator from a first line such as "sep=;".
  const bool is_hint = lines_ == 0 && line.starts_with("sep=") && is_blank(line.substr(4));
  if (is_hint || is_blank(line) || (spec.has_headings() && !heading_of(line).empty())) {
    pass_over(line);
    return {Verdict::passed_over};
  }
  // What looked like titles may be the start of this line's record. The longest record wins.
  for (size_t count = recent_lines_.size() + 1; count-- > 0;) {
    std::string above = join(std::span(recent_lines_).last(count), "");
    LayoutSearch before;
    before.lines_ = lines_ - count;
    std::ranges::copy_if(titles_, std::back_inserter(before.titles_),
                         [&](const Title& title) { return title.line < before.lines_; });
    const Verdict verdict = before.judge(above + line, spec, is_under_heading, layout);
    if (verdict == Verdict::passed_over) continue;
    *this = std::move(before);
    return {verdict, std::move(above)};
  }
  note_title(line, spec);
  pass_over(line);
  return {Verdict::passed_over};
}

LayoutSearch::Verdict LayoutSearch::judge(Str record, const RowSpec& spec, bool is_under_heading,
                                          RowLayout& layout) const {
  Fields header;
  for (const Str separator : kSeparators) {
    const Fields names = split_whole(record, separator, spec.quotes);
    if (names.size() <= header.size() || spec.find_columns(names).empty()) continue;
    header = names;
    layout.separator = separator;
  }
  const bool by_hand = !spec.order.given.empty();
  const bool given_has_heading = is_under_heading && starts_with_heading(spec.order.given);
  const bool may_be_usual = is_under_heading ? !given_has_heading : !by_hand;
  bool is_row =
      header.empty() && may_be_usual && try_usual_order(record, spec, is_under_heading, layout);
  if (header.empty() && !is_row && by_hand) {
    header = try_given_order(record, spec, given_has_heading, layout);
    is_row = !header.empty() && (has_number(header) || !spec.reads_numbers() || given_has_heading);
  }
  if (is_row) {
    // Such a title may be a header with another order.
    if (widest(&Title::width) > 1 && !by_hand) give_up(spec);
    return Verdict::first_row;
  }
  if (header.empty()) return Verdict::passed_over;
  // Rows need not have numbers, but two fields of text are more often a label and its value.
  const size_t width = count_filled(header);
  if (widest(&Title::width_with_number) >= std::max<size_t>(width, 2) ||
      (!spec.reads_numbers() && widest(&Title::width) >= std::max<size_t>(width, 3))) {
    throw LayoutFault{"this header comes after lines that look like rows; move it to the top"};
  }
  return Verdict::header;
}

void LayoutSearch::note_title(Str line, const RowSpec& spec) {
  Title& title = titles_.emplace_back(lines_);
  for (const Str separator : kSeparators) {
    const Fields fields = split_whole(line, separator, spec.quotes);
    title.width = std::max(title.width, count_filled(fields));
    if (has_number(fields))
      title.width_with_number = std::max(title.width_with_number, count_filled(fields));
  }
  if (titles_.size() > kMostTitles) give_up(spec);
}

void LayoutSearch::pass_over(Str line) {
  lines_ += count_line_ends(line);
  if (line.size() > kLongestRecentLine) {
    recent_lines_.clear();
  } else if (!recent_lines_.empty() || line.contains('"')) {
    recent_lines_.emplace_back(line);
    if (recent_lines_.size() == kMostHeaderLines) recent_lines_.erase(recent_lines_.begin());
  }
}

size_t LayoutSearch::widest(size_t Title::* width) const {
  return titles_.empty() ? 0 : std::ranges::max(titles_, {}, width).*width;
}

void LayoutSearch::read_header(const Fields& names, const RowSpec& spec, RowLayout& layout) {
  const bool by_hand = !spec.order.given.empty();
  for (size_t i = 0; i < spec.columns.size() && !by_hand; ++i) {
    const Positions found = positions_named(spec.columns[i], names);
    if (found.size() == 1) continue;
    throw LayoutFault{std::format(
        "{} columns of this header could be the {}; give that name to just one{}", found.size(),
        spec.name_of(i), spec.offers_columns ? ", or give the order with --columns" : "")};
  }
  layout.positions = spec.find_columns(by_hand ? names_in_order(spec.order.given) : names);
  layout.set_widths(names);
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
                "no row has the columns {}; {}separate the fields by commas, tabs, semicolons, | "
                "or ::",
                spec.order.given, spec.offers_columns ? "correct --columns, or " : "")
          : std::format(
                "the order of the columns is unclear: no header names {}{}; add a header{}",
                join(names, " and "),
                spec.order.looks_usual ? ", and this line does not look like " + spec.order.usual
                                       : "",
                spec.offers_columns ? ", or list the file's columns, from the left, with --columns"
                                    : " that does");
  throw LayoutFault{reason, lines_ - titles_[0].line};
}

std::vector<uint64_t> LayoutSearch::titles_above() const {
  std::vector<uint64_t> distances;
  distances.reserve(titles_.size());
  for (const Title& title : titles_) distances.push_back(lines_ - title.line);
  return distances;
}

}  // namespace quern
