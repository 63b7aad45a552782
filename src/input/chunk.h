#pragma once

#include <quern/detail/feed.h>

#include <functional>
#include <string>

#include "codecs/decode.h"
#include "input/bad_records.h"
#include "input/mapper.h"
#include "text/line_cuts.h"

namespace quern {

inline LineEnds line_ends_of(Content content) {
  return content == Content::raw_lines ? LineEnds::lf_only : LineEnds::any;
}

inline LineRule line_rule_of(const detail::TextSource& source) {
  return {line_ends_of(source.content), source.find_break};
}

inline Decoding decoding_of(Content content, const std::string& encoding) {
  return {encoding, content != Content::raw_lines || !encoding.empty()};
}

uint64_t count_line_ends(Str text, Content content);

// Whole lines of one document, on their way to a feed. It checks them, keeps bad lines from the
// user's functions, and turns a position into a line number when one is rejected.
class Chunk final : detail::TextOrigin {
 public:
  struct Edges {
    bool starts_inside_line = false;
    bool ends_inside_line = false;
    bool ends_document = false;
  };

  struct Origin {
    const InputFile& input;
    Document document;
    const detail::TextSource& source;
    const BadRecords& bad_records;
  };

  // `lines_before` is called only for a bad record, so it may be slow.
  Chunk(Str bytes, Edges edges, const Origin& origin, std::function<uint64_t()> lines_before)
      : bytes_(bytes), edges_(edges), origin_(origin), lines_before_(std::move(lines_before)) {}

  // What the carry needs to step over this chunk. Bad lines count as blank, and are not reported.
  using Summary = std::vector<std::string>;
  Summary summarize(const detail::Carry& carry);
  static std::string fold(const detail::Carry& carry, std::string state, const Summary& summary);

  // `carry` may be null.
  void map(Mapper& mapper, const detail::Carry* carry, std::string carried);

  // Throws at the first bad line, or reports each. Returns the rest.
  std::string good_lines();

  size_t size() const { return bytes_.size(); }
  Text text(Str part) { return {part, *this}; }

 private:
  struct Range {
    Str good;
    const char* bad_byte = nullptr;  // in the record that follows; null after the last range
    Str stand_in;                    // what that record counts as
  };

  Document document() const override { return origin_.document; }
  Str document_name() const override { return origin_.input.name; }
  bool ends_document(const char* end) const override {
    return edges_.ends_document && end == bytes_.end();
  }
  bool ends_inside_line(const char* end) const override {
    return edges_.ends_inside_line && end == bytes_.end();
  }
  std::string locate(const char* where, uint64_t lines_back) override;
  void reject(const char* where, Str reason, uint64_t lines_back) override;

  // Visits the ranges between bad records. One is a line, but in a line that may come in pieces,
  // it reaches only from break to break.
  void for_each_range(std::function_ref<void(const Range&)> visit);
  bool may_be_cut(Str line) const;
  void reject_encoding(const char* bad_byte);
  void summarize_range(const detail::Carry& carry, const Range& range, Summary& summary);

  Str bytes_;
  Edges edges_;
  Origin origin_;
  std::function<uint64_t()> lines_before_;
  bool is_valid_ = false;  // known to be
  bool summarizing_ = false;
  size_t counted_ = 0;  // `line_` is the number of the line at this offset, or 0 if not known yet
  uint64_t line_ = 0;
};

}  // namespace quern
