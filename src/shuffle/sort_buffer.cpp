#include <optional>

#include "shuffle/key_sort.h"
#include "shuffle/run_buffer.h"
#include "shuffle/run_builder.h"

namespace quern {
namespace {

class SortBuffer : public RunBuffer {
 public:
  explicit SortBuffer(const ShuffleSpec& spec) : spec_(spec) {}

  void push(Batch batch) override {
    if (last_needed_) batch = needed_records(batch);
    size_t size = 0;
    for (const Record& record : batch) size += entry_size(record);
    run_size_ += size;
    char* out = bytes_.reserve(size + batch.size() * sizeof(uint32_t));
    const char* const base = bytes_.data();
    entries_.reserve((count_ + batch.size()) * sizeof(SortEntry), count_ * sizeof(SortEntry));
    SortEntry* entry = entries_.as<SortEntry>() + count_;
    for (const Record record : batch) {
      std::memcpy(out, &record.value_size, sizeof record.value_size);
      out += sizeof record.value_size;
      *entry++ = {sort_prefix(record.data, record.key_size), static_cast<uint32_t>(out - base),
                  record.key_size};
      out = detail::put_bytes(out, record.bytes());
    }
    bytes_.set_end(out);
    count_ += batch.size();
  }

  size_t records() const override { return count_; }

  size_t footprint() const override {
    const size_t entries = count_ * sizeof(SortEntry);
    return bytes_.size() + entries + std::max(entries, run_size_);
  }

  Run take_run() override {
    // The run's memory is free to serve the sort first.
    Buffer memory(std::max(run_size_ + kLargestEntryHeader, count_ * sizeof(SortEntry)));
    if (spec_.arrangement == Arrangement::by_key) {
      sort_keys(entries(), memory.as<SortEntry>(), bytes_.data());
      if (spec_.keys_needed > 0) drop_unneeded_keys();
    }
    RunBuilder builder(std::move(memory));
    for_each_fetched(entries(), bytes_.data(), sizeof(uint32_t),
                     [&](PaddedStr key) { builder.add(record_of(key)); });
    bytes_.clear();
    count_ = run_size_ = 0;
    return builder.take_run();
  }

 private:
  struct Cutoff {
    uint64_t prefix;
    std::string key;
  };

  std::span<SortEntry> entries() const { return {entries_.as<SortEntry>(), count_}; }

  static Record record_of(PaddedStr key) {
    return {key.data(), static_cast<uint32_t>(key.size()),
            detail::load<uint32_t>(key.data() - sizeof(uint32_t))};
  }

  Batch needed_records(Batch batch) {
    size_t count = 0;
    for (const Record& record : batch) {
      if (sort_prefix(record.data, record.key_size) <= last_needed_->prefix &&
          record.key() <= last_needed_->key) {
        needed_[count++] = record;
      }
    }
    return {needed_.data(), count};
  }

  void drop_unneeded_keys() {
    uint64_t keys = 0;
    Str key;
    for (size_t i = 0; i < count_; ++i) {
      const Str next(bytes_.data() + entries()[i].offset, entries()[i].key_size);
      if ((i == 0 || next != key) && ++keys > spec_.keys_needed) {
        last_needed_ = {sort_prefix(key.data(), key.size()), std::string(key)};
        count_ = i;
      }
      key = next;
    }
  }

  const ShuffleSpec& spec_;
  ByteLog bytes_;  // for each record: the value's size, the key, the value
  Buffer entries_;
  size_t count_ = 0;
  size_t run_size_ = 0;
  std::optional<Cutoff> last_needed_;
  std::array<Record, kBatchSize> needed_;
};

}  // namespace

std::unique_ptr<RunBuffer> make_run_buffer(const ShuffleSpec& spec, size_t buckets) {
  if (spec.arrangement == Arrangement::by_hash)
    return make_bucket_buffer(buckets, spec.hash_number);
  return std::make_unique<SortBuffer>(spec);
}

}  // namespace quern
