#include "shuffle/record_buffer.h"

#include <bit>
#include <vector>

#include "shuffle/packed_key.h"

namespace quern {

template <typename Prefix>
void RecordBuffer::append(Batch batch, Prefix prefix_of) {
  size_t size = 0;
  for (const Record& record : batch) size += entry_size(record);
  run_size_ += size;
  bytes_.reserve(size_ + size + batch.size() * sizeof(uint32_t));
  entries_.reserve((count_ + batch.size()) * sizeof(SortEntry));

  char* const base = bytes_.data();
  char* out = base + size_;
  SortEntry* entry = entries_.as<SortEntry>() + count_;
  for (const Record record : batch) {
    std::memcpy(out, &record.value_size, sizeof record.value_size);
    out += sizeof record.value_size;
    *entry++ = {prefix_of(record), static_cast<uint32_t>(out - base), record.key_size};
    out = detail::put_bytes(out, record.bytes());
  }
  size_ = out - base;
  count_ += batch.size();
}

void RecordBuffer::push(Batch batch) {
  const auto key_prefix = [](const Record& record) {
    return sort_prefix(record.data, record.key_size);
  };
  if (spec_.arrangement == Arrangement::by_hash) {
    const int shift = 64 - std::countr_zero(buckets_);
    append(batch, [shift](const Record& record) { return PackedKey::of(record).hash(0) >> shift; });
  } else if (last_needed_key_) {
    const Str last = *last_needed_key_;
    const uint64_t last_prefix = sort_prefix((std::string(last) + "padding.").data(), last.size());
    for (const Record& record : batch) {
      if (key_prefix(record) <= last_prefix && record.key() <= last)
        append({&record, 1}, key_prefix);
    }
  } else {
    append(batch, key_prefix);
  }
}

Record RecordBuffer::record_at(const SortEntry& entry) const {
  const char* const key = bytes_.data() + entry.offset;
  return {key, entry.key_size, detail::load<uint32_t>(key - sizeof(uint32_t))};
}

Run RecordBuffer::take_run() {
  if (spec_.arrangement == Arrangement::by_key) {
    scratch_.reserve(count_ * sizeof(SortEntry));
    sort_keys(entries(), scratch_.as<SortEntry>(), bytes_.data());
    if (spec_.keys_needed > 0) drop_unneeded_keys();
  }
  Run run = spec_.arrangement == Arrangement::by_hash ? scatter_to_buckets() : gather();
  size_ = count_ = run_size_ = 0;
  return run;
}

void RecordBuffer::drop_unneeded_keys() {
  uint64_t keys = 0;
  Str key;
  run_size_ = 0;
  for (size_t i = 0; i < count_; ++i) {
    const Record record = record_at(entries()[i]);
    if ((i == 0 || record.key() != key) && ++keys > spec_.keys_needed) {
      last_needed_key_ = key;
      count_ = i;
      return;
    }
    key = record.key();
    run_size_ += entry_size(record);
  }
}

Run RecordBuffer::gather() const {
  constexpr size_t kPrefetchDistance = 16;
  Run run{.memory = Buffer(run_size_)};
  const std::span<const SortEntry> order = entries();
  char* out = run.memory.data();
  for (size_t i = 0; i < order.size();) {
    char* const begin = out;
    std::string label = key_label(record_at(order[i]).key());
    for (; i < order.size() && out < begin + kBlockSize; ++i) {
      const char* const ahead =
          bytes_.data() + order[std::min(i + kPrefetchDistance, order.size() - 1)].offset;
      __builtin_prefetch(ahead - sizeof(uint32_t));
      __builtin_prefetch(ahead + PaddedStr::kPadding - 1);
      out = put_entry(out, record_at(order[i]));
    }
    run.blocks.push_back({std::move(label), static_cast<uint64_t>(begin - run.memory.data()),
                          static_cast<uint32_t>(out - begin)});
  }
  return run;
}

// Each bucket becomes one block, with a gap after it for the overshoot of its last entry.
Run RecordBuffer::scatter_to_buckets() const {
  std::vector<uint32_t> sizes(buckets_);
  for (const SortEntry& entry : entries()) {
    sizes[entry.prefix] += static_cast<uint32_t>(entry_size(record_at(entry)));
  }
  Run run{.memory = Buffer(run_size_ + buckets_ * PaddedStr::kPadding)};
  std::vector<char*> ends(buckets_);
  uint64_t offset = 0;
  for (size_t bucket = 0; bucket < buckets_; ++bucket) {
    if (sizes[bucket] == 0) continue;
    run.blocks.push_back({number_label(bucket), offset, sizes[bucket]});
    ends[bucket] = run.memory.data() + offset;
    offset += sizes[bucket] + PaddedStr::kPadding;
  }
  for (const SortEntry& entry : entries()) {
    ends[entry.prefix] = put_entry(ends[entry.prefix], record_at(entry));
  }
  return run;
}

}  // namespace quern
