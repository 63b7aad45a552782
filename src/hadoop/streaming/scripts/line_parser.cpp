#include "hadoop/streaming/scripts/line_parser.h"

#include "base/units.h"
#include "runtime/record_limit.h"
#include "text/kernels.h"

namespace quern::streaming {

constexpr size_t kReadSize = 128 * kKiB;

size_t LineSplit::key_end(Str line) const {
  size_t at = separator.empty() ? Str::npos : line.find(separator);
  for (size_t field = 1; field < key_fields && at != Str::npos; ++field) {
    at = line.find(separator, at + separator.size());
  }
  return at;
}

LineParser::LineParser(LineSplit split, PairSink& sink) : split_(std::move(split)), sink_(sink) {
  if (split_.separator.contains('\n')) split_.separator.clear();  // no line holds it
}

std::span<char> LineParser::room() {
  if (unfinished_ > longest_record()) throw RecordTooLong("what the script printed", "line");
  text_.reserve(unfinished_ + kReadSize, unfinished_);
  return {text_.data() + unfinished_, kReadSize};
}

void LineParser::parse(size_t count) {
  char* const fresh = text_.data() + unfinished_;
  count = unify_line_ends(fresh, count);
  const size_t last = Str(fresh, count).rfind('\n');
  if (last == Str::npos) {
    unfinished_ += count;
    return;
  }
  split_lines({text_.data(), unfinished_ + last + 1});
  unfinished_ = count - last - 1;
  std::memmove(text_.data(), fresh + last + 1, unfinished_);
}

void LineParser::finish() {
  if (unfinished_ == 0) return;
  room()[0] = '\n';
  parse(1);
}

size_t LineParser::unify_line_ends(char* bytes, size_t count) {
  if (!after_cr_ && std::memchr(bytes, '\r', count) == nullptr) return count;
  char* out = bytes;
  for (const char byte : Str(bytes, count)) {
    if (byte != '\n' || !after_cr_) *out++ = byte == '\r' ? '\n' : byte;
    after_cr_ = byte == '\r';
  }
  return out - bytes;
}

void LineParser::split_lines(Str lines) {
  const Str separator = split_.separator;
  const size_t key_fields = split_.key_fields;
  offsets_.reserve((lines.size() + Kernels::kOffsetSlack) * sizeof(uint32_t), 0);
  const size_t marks = kernels().list_either_byte(
      lines, '\n', separator.empty() ? '\n' : separator[0], offsets_.as<uint32_t>());

  const char* const text = lines.data();
  Pair* pair = pairs_.data();
  size_t line = 0;
  size_t field = 0;  // where the field after the latest separator starts
  size_t separators = 0;
  for (const size_t mark : std::span(offsets_.as<uint32_t>(), marks)) {
    if (text[mark] == '\n') {
      const bool has_value = separators == key_fields;
      const size_t key_end = has_value ? field - separator.size() : mark;
      *pair++ = {{text + line, key_end - line}, {text + field, has_value ? mark - field : 0}};
      line = field = mark + 1;
      separators = 0;
      if (pair == pairs_.data() + pairs_.size()) {
        sink_.push(pairs_);
        pair = pairs_.data();
      }
    } else if (separators < key_fields &&
               (separator.size() == 1 ||
                (mark >= field && lines.substr(mark).starts_with(separator)))) {
      ++separators;
      field = mark + separator.size();
    }
  }
  if (pair != pairs_.data()) sink_.push({pairs_.data(), pair});
}

}  // namespace quern::streaming
