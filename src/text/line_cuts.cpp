#include "text/line_cuts.h"

#include <algorithm>

#include "runtime/record_limit.h"

namespace quern {
namespace {

// More than the bytes that it takes to see a break: a character, or a CRLF and the byte after it.
constexpr size_t kBreakMargin = 8;

// Whether a line starts at `offset`, which lies strictly inside `text`.
bool starts_line(std::string_view text, size_t offset, LineEnds ends) {
  const char before = text[offset - 1];
  return before == '\n' || (ends == LineEnds::any && before == '\r' && text[offset] != '\n');
}

// The first line start from `from` on, unless a break that lies far enough ahead comes sooner.
std::optional<Cut> first_cut(std::string_view text, size_t from, const LineRule& rule) {
  const size_t far = rule.find_break ? std::min(from + kLongLine + 1, text.size()) : text.size();
  size_t start = next_line_start(text, from, far, rule.ends);
  if (start < far) return Cut{start};
  if (far == text.size()) return std::nullopt;
  const size_t gap = far + std::min(rule.find_break(text.substr(far)), text.size() - far);
  start = next_line_start(text, far, std::min(gap + 1, text.size()), rule.ends);
  if (start < text.size() && start <= gap) return Cut{start};
  const bool splits_line_end = text.substr(gap - 1, 2) == "\r\n";
  const size_t cut = gap + (splits_line_end ? 1 : 0);
  return cut < text.size() ? std::optional(Cut{cut, !splits_line_end}) : std::nullopt;
}

size_t longest_search(const LineRule& rule) {
  return longest_record() + (rule.find_break ? kLongLine : 0) + 1;
}

RecordTooLong too_long(const std::string& location, const LineRule& rule) {
  return {location, rule.find_break ? "word" : "line"};
}

// Nothing if there is none before `limit`.
std::optional<Cut> seek_cut(const SeekableText& text, uint64_t from, uint64_t limit,
                            const LineRule& rule) {
  if (from == 0 || from == text.size) return Cut{from};
  for (uint64_t reach = 16 * kKiB;; reach *= 8) {
    const uint64_t end = std::min(from + reach, limit);
    if (const auto cut = first_cut(text.read(from - 1, end - from + 1), 1, rule)) {
      return Cut{from - 1 + cut->offset, cut->is_inside_line};
    }
    if (end == limit) return limit == text.size ? std::optional(Cut{limit}) : std::nullopt;
  }
}

}  // namespace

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

SeekableText seekable_text(std::shared_ptr<ByteSource> source, uint64_t start) {
  const uint64_t length = source->size() - start;
  return {length, [source = std::move(source), start, room = std::string()](uint64_t offset,
                                                                            size_t size) mutable {
            return source->view(start + offset, size, room);
          }};
}

std::pair<Cut, Cut> cut_range(const SeekableText& text, uint64_t begin, uint64_t end,
                              const LineRule& rule) {
  // A first cut that lies further on is also the last. Searching for it from every range that a
  // huge word spans would take quadratic time.
  const uint64_t reach = rule.find_break ? end + kLongLine + kBreakMargin : end;
  const auto first = seek_cut(text, begin, std::min(reach, text.size), rule);
  if (!first) return {Cut{end}, Cut{end}};  // if that is a fault, an earlier range reports it
  const auto last = seek_cut(text, end, std::min(end + longest_search(rule), text.size), rule);
  if (!last) throw too_long("", rule);
  return {*first, *last};
}

// No line starts before `from`, and the first `unbroken` bytes were searched for a break in vain.
std::optional<Cut> StreamCutter::last_cut(std::string_view text, size_t from,
                                          size_t unbroken) const {
  for (size_t cut = text.size() - 1; cut >= from; --cut) {
    if (starts_line(text, cut, rule_.ends)) return Cut{cut};
  }
  if (!rule_.find_break || text.size() <= kLongLine + 2) return std::nullopt;
  const size_t room = text.size() - kLongLine;
  for (size_t back = kKiB;; back *= 4) {
    const auto cut = first_cut(text, room - std::min(back, room - 1), rule_);
    if (cut || back >= room || text.size() - back + kBreakMargin < unbroken) return cut;
  }
}

std::string_view StreamCutter::next(Buffer& buffer, size_t size) {
  buffer.reserve(unfinished_.size() + size, 0);
  size_t filled = unfinished_.copy(buffer.data(), unfinished_.size());
  is_inside_line_ = false;
  for (size_t unbroken = 0;; unbroken = filled, size = std::min(2 * size, kLongLine)) {
    buffer.reserve(filled + size, filled);
    const size_t searched = std::max<size_t>(filled, 1);
    const size_t count = stream_->read({buffer.data() + filled, size});
    filled += count;
    const std::string_view text(buffer.data(), filled);
    at_end_ = count < size;
    if (at_end_) return text;
    if (const auto cut = last_cut(text, searched, unbroken)) {
      is_inside_line_ = cut->is_inside_line;
      unfinished_ = text.substr(cut->offset);
      return text.substr(0, cut->offset);
    }
    if (filled > longest_search(rule_)) throw too_long(label_, rule_);
  }
}

}  // namespace quern
