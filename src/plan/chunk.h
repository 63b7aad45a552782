#pragma once

#include <functional>
#include <string>

#include "io/decode.h"
#include "io/line_cuts.h"
#include "plan/bad_records.h"
#include "plan/pipeline.h"

namespace quern {

inline LineEnds line_ends_of(Content content) {
  return content == Content::raw_lines ? LineEnds::lf_only : LineEnds::any;
}

inline Decoding decoding_of(Content content, const std::string& encoding) {
  return {encoding, content != Content::raw_lines || !encoding.empty()};
}

uint64_t count_line_ends(Str text, Content content);

// Whole lines of one document, on their way to a feed. It checks them, keeps bad lines from the
// user's functions, and turns a position into a line number when one is rejected.
class Chunk final : detail::TextOrigin {
 public:
  // `lines_before` is called only for a bad record, so it may be slow.
  Chunk(Str bytes, bool ends_document, Document document, const InputFile& input, Content content,
        const BadRecords& bad_records, std::function<uint64_t()> lines_before);

  // What the carry needs to step over this chunk. Bad lines count as blank, and are not reported.
  using Summary = std::vector<std::string>;
  Summary summarize(const detail::Carry& carry);
  static std::string fold(const detail::Carry& carry, std::string state, const Summary& summary);

  // `carry` may be null.
  void map(Pipeline& pipeline, const detail::Carry* carry, std::string carried);

  // Throws at the first bad line, or reports each. Returns the rest.
  std::string good_lines();

  Text text(Str part) { return {part, *this}; }

 private:
  Document document() const override { return document_; }
  Str document_name() const override { return input_.name; }
  bool ends_document(const char* end) const override { return is_last_ && end == bytes_.end(); }
  std::string locate(const char* where, uint64_t lines_back) override;
  void reject(const char* where, Str reason, uint64_t lines_back) override;

  // Calls `visit(good lines, bad byte)` for each stretch between bad lines. After the last stretch
  // there is no bad byte.
  void for_each_stretch(const std::function<void(Str, const char*)>& visit) const;
  void reject_encoding(const char* bad_byte);
  void summarize_stretch(const detail::Carry& carry, Str good, const char* bad, Summary& summary);

  Str bytes_;
  bool is_last_;
  Document document_;
  const InputFile& input_;
  Content content_;
  const BadRecords& bad_records_;
  std::function<uint64_t()> lines_before_;
  bool summarizing_ = false;
  size_t counted_ = 0;  // `line_` is the number of the line at this offset, or 0 if not known yet
  uint64_t line_ = 0;
};

}  // namespace quern
