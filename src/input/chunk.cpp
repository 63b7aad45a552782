#include "input/chunk.h"

#include <algorithm>
#include <format>

#include "base/fail.h"
#include "text/kernels.h"
#include "text/utf8.h"

namespace quern {

uint64_t count_line_ends(Str text, Content content) {
  return content == Content::raw_lines ? kernels().count_byte(text, '\n') : count_line_ends(text);
}

bool Chunk::may_be_cut(Str line) const {
  return origin_.source.find_break &&
         (line.size() > kLongLine || (edges_.starts_inside_line && line.begin() == bytes_.begin()));
}

void Chunk::for_each_range(std::function_ref<void(const Range&)> visit) {
  Str rest = bytes_;
  is_valid_ = is_valid_ || origin_.source.content != Content::text || is_valid_text(rest);
  if (!is_valid_) {
    const char* long_line_end = rest.begin();  // before its LF or CR
    for (size_t bad = 0; (bad = find_invalid_text(rest)) != Str::npos;) {
      size_t begin = rest.find_last_of("\n\r", bad) + 1;
      if (&rest[bad] >= long_line_end) {
        const size_t end = next_line_start(rest, bad + 1, rest.size(), LineEnds::any);
        if (!may_be_cut(rest.substr(begin, end - begin))) {
          visit({rest.substr(0, begin), &rest[bad], "\n"});
          rest.remove_prefix(end);
          continue;
        }
        long_line_end = &rest[rest.find_last_not_of("\n\r", end - 1)] + 1;
      }
      const Str line(rest.begin(), long_line_end);
      size_t end = begin;
      while (end <= bad) {
        begin = end++;
        end += std::min(origin_.source.find_break(line.substr(end)), line.size() - end);
      }
      visit({rest.substr(0, begin), &rest[bad], " "});
      rest.remove_prefix(end);
    }
  }
  visit({rest});
}

void Chunk::summarize_range(const detail::Carry& carry, const Range& range, Summary& summary) {
  summarizing_ = true;
  summary.push_back(carry.summarize(text(range.good)));
  if (range.bad_byte != nullptr) summary.push_back(carry.summarize(text(range.stand_in)));
  summarizing_ = false;
}

Chunk::Summary Chunk::summarize(const detail::Carry& carry) {
  Summary summary;
  for_each_range([&](const Range& range) { summarize_range(carry, range, summary); });
  return summary;
}

std::string Chunk::fold(const detail::Carry& carry, std::string state, const Summary& summary) {
  for (const std::string& part : summary) state = carry.fold(state, part);
  return state;
}

void Chunk::map(Mapper& mapper, const detail::Carry* carry, std::string carried) {
  for_each_range([&](const Range& range) {
    const bool is_last = range.bad_byte == nullptr;
    if (!range.good.empty() || (is_last && edges_.ends_document))
      mapper.map(text(range.good), carried);
    if (is_last) return;
    reject_encoding(range.bad_byte);
    if (carry == nullptr) return;
    Summary summary;
    summarize_range(*carry, range, summary);
    carried = fold(*carry, std::move(carried), summary);
  });
}

std::string Chunk::good_lines() {
  std::string lines;
  for_each_range([&](const Range& range) {
    lines += range.good;
    if (range.bad_byte != nullptr) reject_encoding(range.bad_byte);
  });
  return lines;
}

void Chunk::reject_encoding(const char* bad_byte) {
  constexpr Str kNotUtf8 =
      "not valid text; if the file is not UTF-8, name its encoding, as in --encoding windows-1252";
  constexpr Str kHasNul =
      "has a NUL byte, so the file is likely binary, or UTF-16 without a byte-order mark; if it "
      "is text, name its encoding, as in --encoding UTF-16LE";
  reject(bad_byte, *bad_byte == '\0' ? kHasNul : kNotUtf8, 0);
}

void Chunk::reject(const char* where, Str reason, uint64_t lines_back) {
  if (!summarizing_) origin_.bad_records.report(locate(where, lines_back), reason);
}

std::string Chunk::locate(const char* where, uint64_t lines_back) {
  const size_t offset = std::min(static_cast<size_t>(where - bytes_.data()), bytes_.size());
  if (line_ == 0 || offset < counted_) {
    counted_ = 0;
    line_ = 1 + lines_before_();
  }
  line_ += count_line_ends(bytes_.substr(counted_, offset - counted_), origin_.source.content);
  counted_ = offset;
  return std::format("{}:{}", origin_.input.label(), line_ - lines_back);
}

}  // namespace quern
