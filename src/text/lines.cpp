#include <quern/text.h>

#include "text/kernels.h"

namespace quern {

uint64_t count_line_ends(Str text) { return kernels().count_line_ends(text); }

uint64_t count_lines(Text text) {
  const bool unfinished = !text.empty() && text.back() != '\n' && text.back() != '\r';
  return count_line_ends(text) + (unfinished && !text.ends_inside_line() ? 1 : 0);
}

size_t Lines::scan_for_end() {
  static_assert(std::tuple_size_v<decltype(ends_)> >= kBlock + Kernels::kOffsetSlack);
  for (block_ = start_; block_ < text_.size(); block_ += kBlock) {
    found_ = kernels().list_either_byte(text_.substr(block_, kBlock), '\n',
                                        ends_at_cr_ ? '\r' : '\n', ends_.data());
    next_ = 1;
    if (found_ > 0) return block_ + ends_[0];
  }
  return text_.size();
}

}  // namespace quern
