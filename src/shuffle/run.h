#pragma once

#include <quern/detail/bytes.h>

#include <functional>
#include <string>
#include <vector>

#include "base/units.h"
#include "runtime/buffer.h"
#include "runtime/memory_budget.h"
#include "shuffle/spec.h"

namespace quern {

// A block is a row of entries: the sizes of the key and the value, the key, the value. Most pairs
// of sizes fit in one byte, as 5 and 3 bits; a byte of zero announces two numbers.

inline bool has_small_sizes(const Record& record) {
  // An empty value wraps round to a large number, so the byte is never zero.
  return record.key_size < 32 && record.value_size - 1 < 7;
}

inline size_t entry_size(const Record& record) {
  const size_t sizes = has_small_sizes(record) ? 0
                                               : detail::number_size(record.key_size) +
                                                     detail::number_size(record.value_size);
  return 1 + sizes + record.key_size + record.value_size;
}

inline constexpr size_t kLargestEntryHeader = 1 + 2 * detail::kMaxNumberSize;

inline char* put_sizes(char* out, const Record& record) {
  if (has_small_sizes(record)) [[likely]] {
    *out = static_cast<char>(record.key_size << 3 | record.value_size);
    return out + 1;
  }
  *out = 0;
  return detail::put_number(detail::put_number(out + 1, record.key_size), record.value_size);
}

// May overshoot by PaddedStr::kPadding bytes.
inline char* put_entry(char* out, Record record) {
  return detail::put_bytes(put_sizes(out, record), record.bytes());
}

inline Record take_entry(const char*& in) {
  const uint32_t sizes = static_cast<uint8_t>(*in++);
  Record record{in, sizes >> 3, sizes & 7};
  if (sizes == 0) [[unlikely]] {
    record.key_size = static_cast<uint32_t>(detail::take_number(in));
    record.value_size = static_cast<uint32_t>(detail::take_number(in));
    record.data = in;
  }
  in += size_t{record.key_size} + record.value_size;
  return record;
}

// As many as there are before `end`, and fit.
inline Batch take_entries(const char*& from, const char* end,
                          std::span<Record, kBatchSize> records) {
  const char* in = from;  // a copy can stay in a register
  size_t count = 0;
  for (; count < kBatchSize && in != end; ++count) {
    __builtin_prefetch(in + 1024);
    records[count] = take_entry(in);
  }
  from = in;
  return records.first(count);
}

inline constexpr size_t kBlockSize = 32 * kKiB;
inline constexpr size_t kLongestLabel = 128;

struct Block {
  // Labels ascend within a run, and partitions are ranges of them. By arrangement, a label is the
  // start of the first key, the number of the hash bucket, or the number of the block.
  std::string label;
  uint64_t offset = 0;  // in the run's memory, or in the spill file
  uint32_t size = 0;
  uint32_t spilled_size = 0;  // 0 while in memory
  // Both are 0, unless it is a page of the index; see block_index.h.
  uint64_t listed_bytes = 0;
  uint8_t height = 0;

  // Of the records that it stands for.
  uint64_t bytes() const { return height > 0 ? listed_bytes : size; }
};

inline std::string key_label(Str key) { return std::string(key.substr(0, kLongestLabel)); }

inline std::string number_label(uint64_t number) {
  std::array<char, detail::kMaxNumberSize> bytes;
  return {bytes.data(), detail::put_number(bytes.data(), number)};
}

// Arranged records from one range of input. Immutable once stored.
struct Run {
  Position position;
  std::vector<Block> blocks;
  Buffer memory;              // empty once spilled
  MemoryBudget::Lease lease;  // for what it holds: the memory, or once spilled the blocks
};

// For a run that is in memory.
void for_each_batch(const Run& run, std::function_ref<void(Batch)> visit);

// The labels from `begin` up to, but not including, `end`. An empty `end` means no limit.
struct Partition {
  std::string begin;
  std::string end;
  uint64_t bytes = 0;  // about how much it holds
};

std::span<const Block> blocks_labelled(std::span<const Block> blocks, const Partition& partition);

// For a sorted run: those, and the one before, which may end in keys of the partition.
std::span<const Block> blocks_with_keys_of(std::span<const Block> blocks,
                                           const Partition& partition);

}  // namespace quern
