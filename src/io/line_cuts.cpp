#include "io/line_cuts.h"

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

constexpr size_t kLongestStreamedLine = 4 * kGiB;

// Whether a line starts at `offset`, which lies strictly inside `text`.
bool starts_line(std::string_view text, size_t offset, LineEnds ends) {
  const char before = text[offset - 1];
  return before == '\n' || (ends == LineEnds::any && before == '\r' && text[offset] != '\n');
}

// The first line start in [from, limit), or `limit`.
size_t next_line_start(std::string_view text, size_t from, size_t limit, LineEnds ends) {
  if (from == 0) return 0;
  // In steps, so that a text with one kind of line end is not searched to its end for the other.
  constexpr size_t kStep = 4 * kKiB;
  while (from < limit && !starts_line(text, from, ends)) {
    const std::string_view step = text.substr(from, std::min(kStep, limit - from));
    const size_t cr = ends == LineEnds::any ? step.find('\r') : step.size();
    from += std::min({step.find('\n'), cr, step.size() - 1}) + 1;
  }
  return from;
}

}  // namespace

std::string_view lines_starting_in(std::string_view text, size_t begin, size_t end, LineEnds ends) {
  const size_t first = next_line_start(text, begin, end, ends);
  if (first == end) return text.substr(end, 0);
  return text.substr(first, next_line_start(text, end, text.size(), ends) - first);
}

std::string_view StreamCutter::next(Buffer& buffer, size_t size) {
  buffer.reserve(unfinished_line_.size() + size, 0);
  size_t filled = unfinished_line_.copy(buffer.data(), unfinished_line_.size());
  while (true) {
    if (filled > kLongestStreamedLine) {
      fail("{}: a line is longer than 4 GiB, the limit for compressed, converted or piped input",
           label_);
    }
    buffer.reserve(filled + size, filled);
    const size_t searched = std::max<size_t>(filled, 1);
    const size_t count = stream_->read({buffer.data() + filled, size});
    filled += count;
    const std::string_view text(buffer.data(), filled);
    at_end_ = count < size;
    if (at_end_) return text;
    for (size_t cut = filled - 1; cut >= searched; --cut) {
      if (!starts_line(text, cut, ends_)) continue;
      unfinished_line_ = text.substr(cut);
      return text.substr(0, cut);
    }
  }
}

}  // namespace quern
