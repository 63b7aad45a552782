#include <algorithm>
#include <bit>
#include <vector>

#include "base/hash.h"
#include "shuffle/run_buffer.h"

namespace quern {
namespace {

// Another hash than the table's, so that the keys of one bucket still spread over a table. It takes
// the same path for all keys of up to 32 bytes, since a branch on the size would be mispredicted.
uint64_t bucket_hash(PaddedStr key) {
  static constexpr auto kOnesThenZeros = [] {
    std::array<char, 2 * PaddedStr::kPadding> bytes{};
    std::fill_n(bytes.begin(), PaddedStr::kPadding, '\xFF');
    return bytes;
  }();
  if (key.size() > PaddedStr::kPadding) return hash_bytes(key);
  // From here on the table has as many bytes of ones as the key has bytes.
  const char* const mask = kOnesThenZeros.data() + PaddedStr::kPadding - key.size();
  const auto word = [&](size_t i) {
    return detail::load<uint64_t>(key.data() + 8 * i) & detail::load<uint64_t>(mask + 8 * i);
  };
  return hash_words(word(0), word(1)) + 3 * hash_words(word(2), word(3));
}

class BucketBuffer : public RunBuffer {
 public:
  BucketBuffer(size_t buckets, unsigned hash_number)
      : multiplier_(hash_words(hash_number, 0) | 1), bucket_sizes_(buckets) {}

  void push(Batch batch) override {
    size_t size = 0;
    for (const Record& record : batch) size += record.bytes().size() + kLargestEntryHeader;
    char* out = entries_.reserve(size);
    notes_.reserve((count_ + batch.size()) * sizeof(Note), count_ * sizeof(Note));
    Note* const notes = notes_.as<Note>() + count_;
    const int shift = 64 - std::countr_zero(bucket_sizes_.size());
    const uint64_t multiplier = multiplier_;
    uint32_t* const bucket_sizes = bucket_sizes_.data();
    for (size_t i = 0; i < batch.size(); ++i) {
      const Record record = batch[i];
      const auto bucket = static_cast<uint32_t>(bucket_hash(record.key()) * multiplier >> shift);
      char* const end = put_entry(out, record);
      notes[i] = {bucket, static_cast<uint32_t>(end - std::exchange(out, end))};
      bucket_sizes[bucket] += notes[i].size;
    }
    entries_.set_end(out);
    count_ += batch.size();
  }

  size_t records() const override { return count_; }
  size_t footprint() const override { return 2 * entries_.size() + count_ * sizeof(Note); }

  // Each bucket becomes one block, with a gap after it for the overshoot of its last entry.
  Run take_run() override {
    const size_t buckets = bucket_sizes_.size();
    Run run{.memory = Buffer(entries_.size() + buckets * PaddedStr::kPadding)};
    std::vector<char*> ends(buckets);
    uint64_t offset = 0;
    for (size_t bucket = 0; bucket < buckets; ++bucket) {
      const uint32_t size = std::exchange(bucket_sizes_[bucket], 0);
      if (size == 0) continue;
      run.blocks.push_back({number_label(bucket * (kMostBuckets / buckets)), offset, size});
      ends[bucket] = run.memory.data() + offset;
      offset += size + PaddedStr::kPadding;
    }
    const char* in = entries_.data();
    for (const Note note : std::span(notes_.as<Note>(), count_)) {
      char* const out = ends[note.bucket];
      ends[note.bucket] = out + note.size;
      __builtin_prefetch(out + 128, 1);
      detail::put_bytes(out, PaddedStr(in, note.size));
      in += note.size;
    }
    entries_.clear();
    count_ = 0;
    return run;
  }

 private:
  struct Note {
    uint32_t bucket;
    uint32_t size;
  };

  uint64_t multiplier_;
  std::vector<uint32_t> bucket_sizes_;
  ByteLog entries_;
  Buffer notes_;  // one for each entry
  size_t count_ = 0;
};

}  // namespace

size_t bucket_count(const MemoryBudget& budget) {
  return std::clamp<size_t>(std::bit_floor(budget.collect_bytes() / (32 * kKiB)), 16, kMostBuckets);
}

std::unique_ptr<RunBuffer> make_bucket_buffer(size_t buckets, unsigned hash_number) {
  return std::make_unique<BucketBuffer>(buckets, hash_number);
}

}  // namespace quern
