#pragma once

#include <array>
#include <span>
#include <vector>

#include "tables/later_headers.h"

namespace quern {

// The fast way to read delimited rows, for those that fit the layout, lie on one line, and have
// quotes only around whole fields. It stops at any other line, which is left to `split_record`.
class PlainRows {
 public:
  explicit PlainRows(Quotes quotes) : quotes_(quotes) {}

  // Call it for each new text, once the layout is known. It keeps both references.
  void start(const RowLayout& layout, const LaterHeaders& headers);

  // Takes rows off the front of `text`, and returns them as RowScanner::next does. `heading` is
  // padded. Between calls, the caller may take one record off the text.
  std::span<const Str> take(Str& text, Str heading);

 private:
  using Sign = LaterHeaders::Sign;

  void scan(Str text);
  void skip_to(size_t offset);
  bool may_be_no_row(std::span<const uint32_t> ends);
  template <bool kDecorated, size_t kColumns>
  Str* list_rows(Str heading, Str* out);

  Quotes quotes_;
  const RowLayout* layout_ = nullptr;
  const LaterHeaders* headers_ = nullptr;
  bool has_headings_ = false;
  // Most rows show by the first byte of one field that they are no header, heading or blank line.
  std::array<Sign, 256> signs_{};
  size_t telling_field_ = 0;  // the last to have shown that

  const char* block_ = nullptr;
  bool is_decorated_ = false;
  std::vector<char> copy_;
  std::vector<uint32_t> field_ends_;  // the first stands for the line end before the block
  std::vector<uint32_t> line_ends_;
  size_t lines_ = 0;
  size_t next_line_ = 0;
  const uint32_t* before_row_ = nullptr;  // in `field_ends_`
  std::vector<Str> rows_;
};

}  // namespace quern
