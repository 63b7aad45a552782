#include "tables/later_headers.h"

#include <algorithm>
#include <set>

#include "base/ascii.h"

namespace quern {
namespace {

template <typename Range>
bool are_same_names(const Range& one, const Range& other) {
  return std::ranges::equal(one, other, {}, plain_name, plain_name);
}

std::span<const std::string> filled_part(const Fields& fields) {
  return std::span(fields).first(filled_width(fields));
}

}  // namespace

LaterHeaders::LaterHeaders(const RowSpec& spec, const RowLayout& layout)
    : spec_(spec),
      layout_(layout),
      names_(layout.header),
      least_names_(count_filled(layout.header) == 1 ? 1 : 2) {
  names_.append_range(names_in_order(spec.order.given));
  for (const Column& column : spec.columns) names_.append_range(names_of(column));
  std::erase(names_, "");
  for (std::string& name : names_) {
    add_spelling(name);
    if (std::string plain = plain_name(name); !plain.empty()) name = std::move(plain);
    add_spelling(name);
  }
  std::ranges::sort(names_);
  for (const char byte : Str("0123456789+-."))
    starts_value_[uint8_t(byte)] = !starts_name_[uint8_t(byte)];
}

void LaterHeaders::add_spelling(Str name) {
  name_ends_[ends_of(name)] = true;
  starts_name_[uint8_t(name.front())] = true;
  if (ascii::is_letter(name.front())) starts_name_[uint8_t(name.front() ^ 0x20)] = true;
}

LaterHeaders::Sign LaterHeaders::sign_of(char first) const {
  if (starts_name_[uint8_t(first)]) return Sign::maybe_name;
  const bool needs_every_field = layout_.width <= least_names_;
  return needs_every_field || starts_value_[uint8_t(first)] ? Sign::no_header : Sign::no_name;
}

bool LaterHeaders::is_name(Str field) const {
  const std::string plain = plain_name(field);
  return std::ranges::binary_search(names_, plain.empty() ? field : plain);
}

size_t LaterHeaders::count_names(const Fields& fields) const {
  std::set<std::string> distinct;
  for (const std::string& field : fields) {
    if (is_name(field)) distinct.insert(plain_name(field));
  }
  return distinct.size();
}

bool LaterHeaders::is_header(const Fields& fields) const {
  if (!may_be_header(fields)) return false;
  const size_t names = count_names(fields);
  return names >= 2 && (2 * names > count_filled(fields) || !spec_.find_columns(fields).empty());
}

bool LaterHeaders::keeps_order(const Fields& header) const {
  if (are_same_names(filled_part(header), filled_part(layout_.header))) return true;
  // With a word that is no name, and no number missing, it could as well be a row.
  if (!spec_.reads_numbers() && count_names(header) < count_filled(header)) return false;
  const Positions positions = spec_.find_columns(header);
  return layout_.fits(header) && !positions.empty() &&
         positions ==
             (layout_.header.empty() ? layout_.positions : spec_.find_columns(layout_.header));
}

// A file that lacks its last line end has the next one's header stuck to its last row.
bool LaterHeaders::ends_in_other_header(const Fields& fields) const {
  const size_t width = layout_.width;
  if (layout_.header.size() != width || width < 2 || fields.size() != 2 * width - 1) return false;
  const auto rest = std::span(fields).subspan(width);
  const std::string seam = plain_name(fields[width - 1]);
  return std::ranges::any_of(names_, [&](Str name) { return seam.ends_with(name); }) &&
         std::ranges::all_of(rest, [&](Str field) { return is_name(field); }) &&
         !are_same_names(rest, std::span(layout_.header).subspan(1));
}

LaterHeaders::Verdict LaterHeaders::judge(const Fields& fields, Str record) const {
  if (fields == layout_.header) {
    return layout_.width == 1 && !spec_.reads_numbers() ? Verdict::header_or_row
                                                        : Verdict::same_order;
  }
  if (is_header(fields)) return keeps_order(fields) ? Verdict::same_order : Verdict::other_order;
  if (layout_.fits(fields)) return Verdict::row;
  const bool has_other_separator = std::ranges::any_of(kSeparators, [&](Str separator) {
    return record.contains(separator) && is_header(split_whole(record, separator, spec_.quotes));
  });
  return has_other_separator || ends_in_other_header(fields) ? Verdict::other_order : Verdict::row;
}

}  // namespace quern
