#pragma once

#include <span>
#include <vector>

#include "formats/row_layout.h"

namespace quern {

// The fast way to read delimited rows, for those that fit the layout, lie on one line, and have
// quotes only around whole fields. It stops at any other line, which is left to `split_record`.
class PlainRows {
 public:
  // Forgets what it has scanned. Call it for each new text.
  void reset() { next_line_ = lines_ = 0; }

  // Takes rows off the front of `text`, and returns them as RowScanner::next does. `label` is
  // padded. Between calls, the caller may take one record off the text.
  std::span<const Str> take(Str& text, const RowLayout& layout, Str label);

 private:
  void scan(Str text, const RowLayout& layout);
  void skip_to(size_t offset);
  template <bool kDecorated, size_t kColumns>
  Str* list_rows(const RowLayout& layout, Str label, Str* out);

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
