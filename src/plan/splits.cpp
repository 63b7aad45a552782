#include "plan/splits.h"

#include <algorithm>

#include "base/units.h"
#include "io/decompress.h"

namespace quern {

std::vector<Split> make_splits(const Plan& plan, const detail::TextSource& source,
                               uint64_t split_size, uint64_t smallest_cut,
                               const PlainTextProbe& probe) {
  std::vector<Split> splits;
  for (uint32_t document = source.first_document; document < source.end_document; ++document) {
    const InputFile& input = plan.documents[document];
    const bool may_cut = !source.pages && !input.is_pipe && input.size >= smallest_cut;
    const auto start = may_cut ? probe(document) : std::nullopt;
    if (!start || *start >= input.size) {
      splits.push_back({.document = document});
      continue;
    }
    const uint64_t size = input.size - *start;
    for (uint64_t begin = 0; begin < size; begin += split_size) {
      const uint64_t end = std::min(begin + split_size, size);
      splits.push_back({document, true, *start, begin, end, end == size});
    }
  }
  return splits;
}

uint64_t weight_of(const InputFile& input) {
  constexpr uint64_t kCostOfOpening = 4 * kKiB;
  constexpr uint64_t kUsualCompression = 8;
  if (input.is_pipe) return kGiB;
  return kCostOfOpening + input.size * (is_compressed(input.path) ? kUsualCompression : 1);
}

uint64_t weight_of(const Split& split, const Plan& plan) {
  return split.is_range ? split.end - split.begin : weight_of(plan.documents[split.document]);
}

}  // namespace quern
