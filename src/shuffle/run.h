#pragma once

#include <quern/detail/bytes.h>

#include <string>
#include <vector>

#include "base/buffer.h"
#include "base/memory_budget.h"
#include "base/units.h"
#include "shuffle/spec.h"

namespace quern {

// A block is a row of entries: the key's size, the value's size, the key, the value.

inline size_t entry_size(const Record& record) {
  return detail::number_size(record.key_size) + detail::number_size(record.value_size) +
         record.key_size + record.value_size;
}

// May overshoot by PaddedStr::kPadding bytes.
inline char* put_entry(char* out, const Record& record) {
  out = detail::put_number(out, record.key_size);
  out = detail::put_number(out, record.value_size);
  return detail::put_bytes(out, record.bytes());
}

inline Record take_entry(const char*& in) {
  const auto key_size = static_cast<uint32_t>(detail::take_number(in));
  const auto value_size = static_cast<uint32_t>(detail::take_number(in));
  const Record record{in, key_size, value_size};
  in += size_t{key_size} + value_size;
  return record;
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
};

inline std::string key_label(Str key) { return std::string(key.substr(0, kLongestLabel)); }

inline std::string number_label(uint64_t number) {
  std::array<char, detail::kMaxNumberSize> bytes;
  return {bytes.data(), detail::put_number(bytes.data(), number)};
}

// Arranged records from one stretch of input. Immutable once stored.
struct Run {
  Position position;
  std::vector<Block> blocks;
  Buffer memory;  // empty once spilled
  MemoryBudget::Lease lease;
};

// The labels from `begin` up to, but not including, `end`. An empty `end` means no limit.
struct Partition {
  std::string begin;
  std::string end;
  uint64_t bytes = 0;  // about how much it holds
};

}  // namespace quern
