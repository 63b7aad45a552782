#include "tables/plain_rows.h"

#include <algorithm>
#include <ranges>

#include "base/units.h"
#include "tables/fields.h"
#include "text/kernels.h"

namespace quern {
namespace {

constexpr size_t kBlockSize = 16 * kKiB;
constexpr size_t kRowsAtOnce = 256;

[[gnu::always_inline]] inline Str undecorated(Str field) {
  if (field.starts_with('"')) return {field.data() + 1, field.size() - 2};
  while (field.starts_with(' ')) field.remove_prefix(1);
  while (field.ends_with(' ')) field.remove_suffix(1);
  return field;
}

// Of the field that follows the offset `before`. An empty one gives a byte of kFieldFiller.
[[gnu::always_inline]] inline uint8_t first_byte(const char* text, uint32_t before,
                                                 bool is_decorated) {
  const char* const first = text + uint32_t{before + 1};
  return first[is_decorated && (*first == '"' || *first == ' ')];
}

}  // namespace

void PlainRows::start(const RowLayout& layout, const LaterHeaders& headers) {
  layout_ = &layout;
  headers_ = &headers;
  has_headings_ = layout.has_headings();
  next_line_ = lines_ = 0;
  telling_field_ = std::max(layout.least_width, 1U) - 1;
  for (size_t byte = 0; byte < signs_.size(); ++byte)
    signs_[byte] = headers.sign_of(static_cast<char>(byte));
  for (const char byte : kFieldFiller) signs_[uint8_t(byte)] = Sign::maybe_name;
  // A heading may start like a number, so the first field tells nothing.
  if (has_headings_ && telling_field_ == 0) signs_.fill(Sign::maybe_name);
}

// `ends` has the offset before the line, and then that of each field's end.
[[gnu::noinline]] bool PlainRows::may_be_no_row(std::span<const uint32_t> ends) {
  const size_t count = ends.size() - 1;
  const char* const copy = copy_.data();
  const size_t overlap = layout_->separator.size() - 1;
  const auto field_at = [&](size_t i) {
    const Str field(copy + uint32_t{ends[i] + 1},
                    copy + ends[i + 1] - (i + 1 < count ? overlap : 0));
    return is_decorated_ ? undecorated(field) : field;
  };
  const size_t first = has_headings_ ? 1 : 0;
  size_t suspects = first;  // fields that may be names, or are empty
  for (size_t i = first; i < count; ++i) {
    const Sign sign = signs_[first_byte(copy, ends[i], is_decorated_)];
    if (sign == Sign::no_name) continue;
    if (sign == Sign::no_header) {
      if (i < layout_->least_width) telling_field_ = i;
      return false;
    }
    const Str field = field_at(i);
    suspects += field.empty() || headers_->may_be_name(field);
  }
  if (suspects < std::min(count, headers_->least_names())) return false;
  const Str line(copy + uint32_t{ends.front() + 1}, copy + ends.back());
  return is_blank(line) || (has_headings_ && !heading_of(line).empty()) ||
         headers_->may_be_header(std::views::iota(size_t{0}, count) |
                                 std::views::transform(field_at));
}

void PlainRows::scan(Str text) {
  const RowLayout& layout = *layout_;
  copy_.resize(kBlockSize + 128);
  line_ends_.resize(kBlockSize + Kernels::kOffsetSlack);
  field_ends_.resize(1 + kBlockSize + Kernels::kOffsetSlack + layout.width);
  text = text.substr(0, kBlockSize);
  // The kernel knows only RFC 4180, so it must stop where the file's rule departs from that.
  if (quotes_ == Quotes::none) text = text.substr(0, text.find('"'));
  if (quotes_ == Quotes::backslash) text = text.substr(0, text.find('\\'));
  const FieldScan found = kernels().list_fields(text, layout.separator, copy_.data(),
                                                &field_ends_[1], line_ends_.data());
  field_ends_[0] = UINT32_MAX;
  std::fill_n(&field_ends_[1 + found.fields], layout.width, UINT32_MAX);
  block_ = text.data();
  is_decorated_ = found.is_decorated;
  lines_ = found.lines;
  next_line_ = 0;
  before_row_ = field_ends_.data();
}

void PlainRows::skip_to(size_t offset) {
  for (; next_line_ < lines_ && line_ends_[next_line_] < offset; ++next_line_) {
    while (*before_row_ != line_ends_[next_line_]) ++before_row_;
  }
}

template <bool kDecorated, size_t kColumns>
Str* PlainRows::list_rows(Str heading, Str* out) {
  const RowLayout& layout = *layout_;
  const char* const copy = copy_.data();
  const char* const block = block_;
  const std::span<const uint32_t, kColumns> positions(layout.positions);
  const size_t width = layout.width;
  const auto overlap = static_cast<uint32_t>(layout.separator.size() - 1);
  const uint32_t* before = before_row_;
  const uint32_t* line = &line_ends_[next_line_];
  for (const uint32_t* const last = line + std::min(kRowsAtOnce, lines_ - next_line_); line != last;
       ++line) {
    const uint32_t start = *before + 1;
    const uint32_t end = *line;
    if (start == end) {  // an empty line, or the second half of a CRLF
      ++before;
      continue;
    }
    size_t count = width;
    if (before[width] != end) [[unlikely]] {
      for (count = 1; before[count] != end;) ++count;
      if (count < layout.least_width || (count > width && end - before[width] != count - width))
        break;
    }
    if (copy[start] == kUtf8Mark[0] && Str(copy + start, end - start).starts_with(kUtf8Mark))
        [[unlikely]] {
      break;
    }
    if (signs_[first_byte(copy, before[telling_field_], kDecorated)] != Sign::no_header)
        [[unlikely]] {
      if (may_be_no_row({before, count + 1})) break;
    }
    *out++ = Str(block + start, 0);
    for (const uint32_t position : positions) {
      if (position == RowLayout::kHeading) {
        *out++ = heading;
        continue;
      }
      const uint32_t from = before[position] + 1;
      const uint32_t to = before[position + 1];
      const Str field(copy + from, to - from - (to != end ? overlap : 0));
      *out++ = kDecorated ? undecorated(field) : field;
    }
    before += count;
  }
  before_row_ = before;
  next_line_ = line - line_ends_.data();
  return out;
}

std::span<const Str> PlainRows::take(Str& text, Str heading) {
  const RowLayout& layout = *layout_;
  rows_.resize(kRowsAtOnce * (1 + layout.positions.size()));
  if (lines_ > 0) skip_to(text.data() - block_);
  if (next_line_ == lines_) scan(text);
  // A key and a value are what most jobs read.
  const auto list = is_decorated_ ? &PlainRows::list_rows<true, std::dynamic_extent>
                    : layout.positions.size() == 2
                        ? &PlainRows::list_rows<false, 2>
                        : &PlainRows::list_rows<false, std::dynamic_extent>;
  Str* const end = (this->*list)(heading, rows_.data());
  text = Str(std::max(text.data(), block_ + (*before_row_ + 1)), text.end());
  return {rows_.data(), end};
}

}  // namespace quern
