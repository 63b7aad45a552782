#include "plan/chunk.h"

#include <algorithm>

#include "base/fail.h"
#include "formats/kernels.h"
#include "formats/utf8.h"

namespace quern {

uint64_t count_line_ends(Str text, Content content) {
  return content == Content::raw_lines ? kernels().count_byte(text, '\n') : count_line_ends(text);
}

Chunk::Chunk(Str bytes, bool ends_document, Document document, const InputFile& input,
             Content content, const BadRecords& bad_records, std::function<uint64_t()> lines_before)
    : bytes_(bytes),
      is_last_(ends_document),
      document_(document),
      input_(input),
      content_(content),
      bad_records_(bad_records),
      lines_before_(std::move(lines_before)) {}

void Chunk::for_each_stretch(const std::function<void(Str, const char*)>& visit) const {
  Str rest = bytes_;
  if (content_ == Content::text && !is_valid_utf8(rest)) {
    for (size_t bad = 0; (bad = find_invalid_utf8(rest)) != Str::npos;) {
      const size_t line_start = rest.find_last_of("\n\r", bad) + 1;
      visit(rest.substr(0, line_start), &rest[bad]);
      rest.remove_prefix(lines_starting_in(rest, 0, bad + 1, LineEnds::any).size());
    }
  }
  visit(rest, nullptr);
}

void Chunk::summarize_stretch(const detail::Carry& carry, Str good, const char* bad,
                              Summary& summary) {
  summarizing_ = true;
  summary.push_back(carry.summarize(text(good)));
  if (bad != nullptr) summary.push_back(carry.summarize(text("\n")));
  summarizing_ = false;
}

Chunk::Summary Chunk::summarize(const detail::Carry& carry) {
  Summary summary;
  for_each_stretch(
      [&](Str good, const char* bad) { summarize_stretch(carry, good, bad, summary); });
  return summary;
}

std::string Chunk::fold(const detail::Carry& carry, std::string state, const Summary& summary) {
  for (const std::string& part : summary) state = carry.fold(state, part);
  return state;
}

void Chunk::map(Pipeline& pipeline, const detail::Carry* carry, std::string carried) {
  for_each_stretch([&](Str good, const char* bad) {
    if (!good.empty() || (is_last_ && bad == nullptr)) pipeline.map(text(good), carried);
    if (bad == nullptr) return;
    reject_encoding(bad);
    if (carry == nullptr) return;
    Summary summary;
    summarize_stretch(*carry, good, bad, summary);
    carried = fold(*carry, std::move(carried), summary);
  });
}

std::string Chunk::good_lines() {
  std::string lines;
  for_each_stretch([&](Str good, const char* bad) {
    lines += good;
    if (bad != nullptr) reject_encoding(bad);
  });
  return lines;
}

void Chunk::reject_encoding(const char* bad_byte) {
  reject(bad_byte,
         "not valid text; if the file is not UTF-8, name its encoding, as in "
         "--encoding windows-1252",
         0);
}

void Chunk::reject(const char* where, Str reason, uint64_t lines_back) {
  if (!summarizing_) bad_records_.report(locate(where, lines_back), reason);
}

std::string Chunk::locate(const char* where, uint64_t lines_back) {
  const size_t offset = std::min(static_cast<size_t>(where - bytes_.data()), bytes_.size());
  if (line_ == 0 || offset < counted_) {
    counted_ = 0;
    line_ = 1 + lines_before_();
  }
  line_ += count_line_ends(bytes_.substr(counted_, offset - counted_), content_);
  counted_ = offset;
  return fmt::format("{}:{}", input_.label(), line_ - lines_back);
}

}  // namespace quern
