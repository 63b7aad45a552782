#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "plan/plan.h"

namespace quern {

// A part of a source that one worker reads: the lines that start in a range of a large plain file,
// or any other file whole, as a stream.
struct Split {
  uint32_t document = 0;
  bool is_range = false;
  uint64_t text_start = 0;  // past any byte-order mark
  uint64_t begin = 0;       // these two count from `text_start`
  uint64_t end = 0;
  bool is_last = true;  // of its document
};

// Where a document's text starts, if it can be cut into ranges; see start_of_plain_text.
using PlainTextProbe = std::function<std::optional<size_t>(uint32_t document)>;

// In input order. Files smaller than `smallest_cut` are not probed.
std::vector<Split> make_splits(const Plan& plan, const detail::TextSource& source,
                               uint64_t split_size, uint64_t smallest_cut,
                               const PlainTextProbe& probe);

// A guess at the work in a split, in bytes of plain text.
uint64_t weight_of(const Split& split, const Plan& plan);
uint64_t weight_of(const InputFile& input);

}  // namespace quern
