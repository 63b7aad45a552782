#include "formats/plain_rows.h"

#include <algorithm>

#include "base/units.h"
#include "formats/fields.h"
#include "formats/kernels.h"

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

}  // namespace

void PlainRows::scan(Str text, const RowLayout& layout) {
  copy_.resize(kBlockSize + 128);
  line_ends_.resize(kBlockSize + Kernels::kOffsetSlack);
  field_ends_.resize(1 + kBlockSize + Kernels::kOffsetSlack + layout.width);
  const FieldScan found = kernels().list_fields(text.substr(0, kBlockSize), layout.separator,
                                                copy_.data(), &field_ends_[1], line_ends_.data());
  field_ends_[0] = UINT32_MAX;
  std::fill_n(&field_ends_[1 + found.fields], layout.width, UINT32_MAX);
  block_ = text.data();
  is_decorated_ = found.has_space_or_quote;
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
Str* PlainRows::list_rows(const RowLayout& layout, Str label, Str* out) {
  const char* const copy = copy_.data();
  const char* const block = block_;
  const std::span<const uint32_t, kColumns> positions(layout.positions);
  const size_t width = layout.width;
  const auto overlap = static_cast<uint32_t>(layout.separator.size() - 1);
  const Str heading = positions[0] < layout.header.size() ? layout.header[positions[0]] : Str();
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
    size_t shortest = 1;
    Str* cell = out;
    *cell++ = Str(block + start, 0);
    for (const uint32_t position : positions) {
      if (position == RowLayout::kLabel) {
        *cell++ = label;
        continue;
      }
      const uint32_t from = before[position] + 1;
      const uint32_t to = before[position + 1];
      const Str field(copy + from, to - from - (to != end ? overlap : 0));
      *cell = kDecorated ? undecorated(field) : field;
      shortest = std::min(shortest, cell++->size());
    }
    // A blank row, a label with separators after it, or a repeated header is not for this path.
    if (shortest == 0) [[unlikely]] {
      const Str whole(copy + start, end - start);
      if (is_blank(whole) || !block_label(whole).empty()) break;
    }
    if (!heading.empty() && *out[1].data() == heading[0] && out[1] == heading) break;
    out = cell;
    before += count;
  }
  before_row_ = before;
  next_line_ = line - line_ends_.data();
  return out;
}

std::span<const Str> PlainRows::take(Str& text, const RowLayout& layout, Str label) {
  rows_.resize(kRowsAtOnce * (1 + layout.positions.size()));
  if (lines_ > 0) skip_to(text.data() - block_);
  if (next_line_ == lines_) scan(text, layout);
  // A key and a value are what most jobs read.
  const auto list = is_decorated_ ? &PlainRows::list_rows<true, std::dynamic_extent>
                    : layout.positions.size() == 2
                        ? &PlainRows::list_rows<false, 2>
                        : &PlainRows::list_rows<false, std::dynamic_extent>;
  Str* const end = (this->*list)(layout, label, rows_.data());
  text = Str(std::max(text.data(), block_ + (*before_row_ + 1)), text.end());
  return {rows_.data(), end};
}

}  // namespace quern
