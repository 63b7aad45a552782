#include "input/splits.h"

#include <algorithm>
#include <format>

#include "base/units.h"
#include "codecs/decompress.h"
#include "input/chunk.h"
#include "runtime/record_limit.h"

namespace quern {

std::vector<Split> make_splits(const FileList& documents, const detail::TextSource& source,
                               const SplitSizes& sizes, const PlainTextProbe& probe) {
  std::vector<Split> splits;
  for (uint32_t document = source.first_document; document < source.end_document; ++document) {
    const uint64_t stored = documents.size_of(document);
    const bool may_cut = !source.pages && !documents.is_pipe(document) && stored > sizes.range;
    const auto start = may_cut ? probe(document) : std::nullopt;
    if (!start || *start >= stored) {
      const uint64_t weight = weight_of_document(documents, document);
      if (splits.empty() || splits.back().is_range || splits.back().weight + weight > sizes.pack) {
        splits.push_back({.document = document});
      }
      splits.back().end_document = document + 1;
      splits.back().weight += weight;
      continue;
    }
    const uint64_t size = stored - *start;
    for (uint64_t begin = 0; begin < size; begin += sizes.range) {
      const uint64_t end = std::min(begin + sizes.range, size);
      splits.push_back(
          {document, document + 1, true, *start, begin, end, end == size, end - begin});
    }
  }
  return splits;
}

std::pair<Cut, Cut> cut_split(const SeekableText& text, const Split& split, const InputFile& input,
                              const detail::TextSource& source) {
  try {
    return cut_range(text, split.begin, split.end, line_rule_of(source));
  } catch (const RecordTooLong& error) {
    throw error.at(std::format("{}:{}", input.label(),
                               1 + count_line_ends(text, 0, split.end, source.content)));
  }
}

uint64_t count_line_ends(const SeekableText& text, uint64_t begin, uint64_t end, Content content) {
  constexpr uint64_t kStep = 2 * kMiB;
  uint64_t count = 0;
  while (begin < end) {
    Str step = text.read(begin, std::min(kStep, end - begin));
    if (step.size() == kStep && step.back() == '\r') step.remove_suffix(1);  // an LF may follow
    count += count_line_ends(step, content);
    begin += step.size();
  }
  return count;
}

uint64_t weight_of_document(const FileList& documents, uint32_t document) {
  if (documents.is_pipe(document)) return kGiB;
  return weight_of_file(documents.file_name(document), documents.size_of(document));
}

uint64_t weight_of_file(Str name, uint64_t size) {
  constexpr uint64_t kCostOfOpening = 4 * kKiB;
  constexpr uint64_t kUsualCompression = 8;
  return kCostOfOpening + size * (is_compressed(name) ? kUsualCompression : 1);
}

}  // namespace quern
