#include <bit>
#include <vector>

#include "shuffle/packed_key.h"
#include "shuffle/run_buffer.h"

namespace quern {
namespace {

class BucketBuffer : public RunBuffer {
 public:
  explicit BucketBuffer(size_t buckets) : bucket_sizes_(buckets) {}

  void push(Batch batch) override {
    size_t size = 0;
    for (const Record& record : batch) size += record.bytes().size() + 2 * detail::kMaxNumberSize;
    char* out = entries_.reserve(size);
    notes_.reserve((count_ + batch.size()) * sizeof(Note), count_ * sizeof(Note));
    Note* const notes = notes_.as<Note>() + count_;
    // Hashed again, so that the keys of one bucket still spread over a table.
    const int shift = 64 - std::countr_zero(bucket_sizes_.size());
    pack_keys(batch, [&](size_t i, PackedKey /*key*/, uint64_t hash) {
      notes[i].bucket = static_cast<uint32_t>(hash * 0x9e3779b97f4a7c15 >> shift);
    });
    uint32_t* const bucket_sizes = bucket_sizes_.data();
    for (size_t i = 0; i < batch.size(); ++i) {
      char* const end = put_entry(out, Record(batch[i]));
      notes[i].size = static_cast<uint32_t>(end - std::exchange(out, end));
      bucket_sizes[notes[i].bucket] += notes[i].size;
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
      run.blocks.push_back({number_label(bucket), offset, size});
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

  std::vector<uint32_t> bucket_sizes_;
  ByteLog entries_;
  Buffer notes_;  // one for each entry
  size_t count_ = 0;
};

}  // namespace

std::unique_ptr<RunBuffer> make_bucket_buffer(size_t buckets) {
  return std::make_unique<BucketBuffer>(buckets);
}

}  // namespace quern
