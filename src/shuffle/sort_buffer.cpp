#include <optional>

#include "shuffle/key_sort.h"
#include "shuffle/run_buffer.h"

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
    Run run{.memory = Buffer(std::max(run_size_, count_ * sizeof(SortEntry)))};
    if (spec_.arrangement == Arrangement::by_key) {
      sort_keys(entries(), run.memory.as<SortEntry>(), bytes_.data());
      if (spec_.keys_needed > 0) drop_unneeded_keys();
    }
    gather(run);
    bytes_.clear();
    count_ = run_size_ = 0;
    return run;
  }

 private:
  struct Cutoff {
    uint64_t prefix;
    std::string key;
  };

  std::span<SortEntry> entries() const { return {entries_.as<SortEntry>(), count_}; }

  Record record_at(const SortEntry& entry) const {
    const char* const key = bytes_.data() + entry.offset;
    return {key, entry.key_size, detail::load<uint32_t>(key - sizeof(uint32_t))};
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
      const Str next = record_at(entries()[i]).key();
      if ((i == 0 || next != key) && ++keys > spec_.keys_needed) {
        last_needed_ = {sort_prefix(key.data(), key.size()), std::string(key)};
        count_ = i;
      }
      key = next;
    }
  }

  void gather(Run& run) const {
    constexpr size_t kPrefetchDistance = 24;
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
    run.memory.shrink(out - run.memory.data());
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

std::unique_ptr<RunBuffer> make_sort_buffer(const ShuffleSpec& spec) {
  return std::make_unique<SortBuffer>(spec);
}

}  // namespace quern
