#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "plan/plan.h"
#include "text/line_cuts.h"

namespace quern {

// A part of a source that one worker reads: the lines that start in a range of a large plain file,
// or other files whole, as streams.
struct Split {
  uint32_t document = 0;
  uint32_t end_document = 0;
  bool is_range = false;
  uint64_t text_start = 0;  // past any byte-order mark
  uint64_t begin = 0;       // these two count from `text_start`
  uint64_t end = 0;
  bool is_last = true;  // of its document
  uint64_t weight = 0;  // see weight_of_file
};

// Where a document's text starts, if it can be cut into ranges; see start_of_plain_text.
using PlainTextProbe = std::function<std::optional<size_t>(uint32_t document)>;

struct SplitSizes {
  uint64_t range;     // a file that is no larger is read whole, which costs less than mapping it
  uint64_t pack = 0;  // whole files share a split up to this weight
};

// In input order.
std::vector<Split> make_splits(const FileList& documents, const detail::TextSource& source,
                               const SplitSizes& sizes, const PlainTextProbe& probe);

// Where the text of a range begins and ends. `text` starts at the split's `text_start`.
std::pair<Cut, Cut> cut_split(const SeekableText& text, const Split& split, const InputFile& input,
                              const detail::TextSource& source);

// Those that lie before `end`, and not before `begin`.
uint64_t count_line_ends(const SeekableText& text, uint64_t begin, uint64_t end, Content content);

// A guess at the work of reading, in bytes of plain text.
uint64_t weight_of_document(const FileList& documents, uint32_t document);
uint64_t weight_of_file(Str name, uint64_t size);

}  // namespace quern
