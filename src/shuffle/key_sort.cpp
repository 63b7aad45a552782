#include "shuffle/key_sort.h"

#include <bit>
#include <utility>
#include <vector>

namespace quern {
namespace {

constexpr size_t kInsertionSortLimit = 24;

// A radix sort from the most significant bit. Each pass starts at the first bit in which the
// prefixes differ; where none does, it loads the next bytes of the keys. Entries move back and
// forth between the two arrays, and a stack stands in for recursion, since keys have any length.
class RadixSort {
 public:
  RadixSort(SortEntry* sorted, SortEntry* scratch, const char* base)
      : sorted_(sorted), scratch_(scratch), base_(base) {}

  void sort(size_t count) {
    schedule({0, count, 0, false});
    while (!pending_.empty()) {
      const Range range = pending_.back();
      pending_.pop_back();
      divide(range);
    }
  }

 private:
  struct Range {
    size_t begin;
    size_t count;
    size_t depth;  // the keys agree in this many bytes, and the prefixes hold those that follow
    bool in_scratch;
  };

  std::span<SortEntry> entries_of(const Range& range) const {
    return {(range.in_scratch ? scratch_ : sorted_) + range.begin, range.count};
  }

  void schedule(const Range& range) {
    if (range.count > kInsertionSortLimit) {
      pending_.push_back(range);
    } else {
      insertion_sort(range);
    }
  }

  void divide(Range range) {
    const std::span<SortEntry> entries = entries_of(range);
    uint64_t differing = 0;
    for (const SortEntry& entry : entries) differing |= entry.prefix ^ entries[0].prefix;
    if (differing != 0) {
      scatter(range, differing);
    } else if (!is_whole_key(entries[0].prefix)) {
      range.depth += kPrefixBytes;
      const char* const keys = base_ + range.depth;
      for (size_t i = 0; i < entries.size(); ++i) {
        __builtin_prefetch(keys + entries[std::min(i + 24, entries.size() - 1)].offset);
        entries[i].prefix =
            sort_prefix(keys + entries[i].offset, entries[i].key_size - range.depth);
      }
      schedule(range);
    } else if (range.in_scratch) {
      std::ranges::copy(entries, sorted_ + range.begin);
    }
  }

  // Thirteen bits span two letters, of which five bits each differ.
  void scatter(const Range& range, uint64_t differing) {
    const auto top = static_cast<size_t>(std::bit_width(differing));
    const size_t widest = range.count >= 4096 ? 13 : range.count >= 256 ? 8 : 6;
    const size_t shift = top - std::min(top, widest);
    const size_t mask = (size_t{1} << (top - shift)) - 1;
    const std::span<const SortEntry> entries = entries_of(range);

    ends_.assign(mask + 1, 0);
    uint32_t* const ends = ends_.data();
    for (const SortEntry& entry : entries) ++ends[entry.prefix >> shift & mask];
    uint32_t total = 0;
    for (uint32_t& end : ends_) total += std::exchange(end, total);
    SortEntry* const other = (range.in_scratch ? sorted_ : scratch_) + range.begin;
    for (const SortEntry& entry : entries) other[ends[entry.prefix >> shift & mask]++] = entry;

    // Neighbouring small buckets are finished in one go: they are in order among themselves.
    Range small{range.begin, 0, range.depth, !range.in_scratch};
    uint32_t begin = 0;
    for (const uint32_t end : ends_) {
      const size_t count = end - std::exchange(begin, end);
      if (count <= kInsertionSortLimit) {
        small.count += count;
        continue;
      }
      insertion_sort(small);
      pending_.push_back({small.begin + small.count, count, range.depth, small.in_scratch});
      small = {range.begin + end, 0, range.depth, small.in_scratch};
    }
    insertion_sort(small);
  }

  // Sorts by prefix, into `sorted_`. Longer keys that tie are left for another pass.
  void insertion_sort(const Range& range) {
    SortEntry* const first = sorted_ + range.begin;
    SortEntry* end = first;
    for (const SortEntry entry : entries_of(range)) {
      SortEntry* hole = end++;
      for (; hole != first && entry.prefix < hole[-1].prefix; --hole) *hole = hole[-1];
      *hole = entry;
    }
    for (size_t i = 1; i < range.count; ++i) {
      if (first[i].prefix != first[i - 1].prefix || is_whole_key(first[i].prefix)) continue;
      const size_t tie = i - 1;
      __builtin_prefetch(base_ + first[tie].offset + range.depth + kPrefixBytes);
      for (; i < range.count && first[i].prefix == first[tie].prefix; ++i) {
        __builtin_prefetch(base_ + first[i].offset + range.depth + kPrefixBytes);
      }
      pending_.push_back({range.begin + tie, i - tie, range.depth, false});
    }
  }

  SortEntry* sorted_;
  SortEntry* scratch_;
  const char* base_;
  std::vector<Range> pending_;
  std::vector<uint32_t> ends_;
};

}  // namespace

void sort_keys(std::span<SortEntry> entries, SortEntry* scratch, const char* base) {
  RadixSort(entries.data(), scratch, base).sort(entries.size());
}

}  // namespace quern
