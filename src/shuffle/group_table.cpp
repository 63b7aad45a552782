#include <algorithm>
#include <vector>

#include "shuffle/aggregator.h"
#include "shuffle/key_sort.h"
#include "shuffle/key_table.h"
#include "shuffle/run.h"

namespace quern {
namespace {

// Logs each value with the number of its key, and deals the values out when read: a counting sort,
// with no list to grow for each key. The values of a hot key are cut into several records, so no
// later step has to hold them whole.
class GroupTable : public Aggregator {
 public:
  explicit GroupTable(const ShuffleSpec& spec)
      : combiner_(spec.combiner.get()),
        drops_repeats_(spec.may_drop_repeats),
        table_(sizeof(Group), 0) {}

  void push(Batch batch) override {
    const KeyTable::Found& found = table_.find_or_insert(batch);
    size_t size = 0;
    for (const Record& record : batch) size += kLogOverhead + record.value_size;
    char* out = log_.reserve(size);
    const char* const first_state = table_.state(0);
    const uint64_t repeats = drops_repeats_ ? 1 : 0;
    for (size_t i = 0; i < batch.size(); ++i) {
      const PaddedStr value = batch[i].value();
      Group& group = *reinterpret_cast<Group*>(found.states[i]);
      const auto entry = static_cast<uint32_t>((found.states[i] - first_state) / kEntrySize);
      std::memcpy(out, &entry, sizeof entry);
      const char* const end =
          detail::put_bytes(detail::put_number(out + sizeof entry, value.size()), value);

      // A repeat is logged and then overwritten, since a branch on it could not be predicted.
      const uint64_t whole = sort_prefix(value.data(), value.size());
      const uint64_t kept = (repeats & is_whole_key(whole) & (whole == group.last_value)) - 1;
      group.last_value = whole;
      out += (end - out) & kept;
      const uint32_t before = group.size;
      group.size += static_cast<uint32_t>(value.size() & kept);
      if ((before ^ group.size) >= kBlockSize) [[unlikely]] {
        cuts_.push_back({entry, group.size});
      }
    }
    log_.set_end(out);
    for (size_t entry = counted_keys_; entry < table_.size(); ++entry) {
      keys_size_ += table_.key(entry).size() + kGap;
    }
    counted_keys_ = table_.size();
  }

  Batch next() override {
    if (log_.size() > 0) deal_out_values();
    size_t count = 0;
    // The key of a record after a cut overwrites the end of the one before, so a cut ends the
    // batch.
    for (bool cut = false; !cut && count < kBatchSize && next_entry_ < table_.size(); ++count) {
      const PaddedStr key = table_.key(next_entry_);
      const uint32_t size = group_at(next_entry_).size;
      cut = !cuts_.empty() && cuts_.back().entry == next_entry_;
      const uint32_t end = cut ? cuts_.back().offset : size;
      char* const record = group_start_ + values_read_;
      if (values_read_ > 0) key.copy(record, key.size());
      records_[count] = {record, static_cast<uint32_t>(key.size()), end - values_read_};
      if (combiner_ != nullptr) fold(records_[count], record + key.size());
      if (cut) cuts_.pop_back();
      values_read_ = end;
      if (end < size) continue;
      group_start_ += key.size() + size + kGap;
      values_read_ = 0;
      ++next_entry_;
    }
    if (count == 0 && next_entry_ > 0) {
      table_.clear();
      dealt_ = {};
      next_entry_ = counted_keys_ = keys_size_ = 0;
    }
    return {records_.data(), count};
  }

  size_t keys() const override { return table_.size(); }

  size_t footprint() const override {
    return table_.footprint() + 2 * log_.size() + keys_size_ + table_.size() * sizeof(uint32_t);
  }

 private:
  struct Group {
    uint64_t last_value;  // as a sort prefix, which holds a short value whole
    uint32_t size;        // of its values
  };
  struct Cut {
    uint32_t entry;
    uint32_t offset;  // in its values
    auto operator<=>(const Cut&) const = default;
  };
  static constexpr ptrdiff_t kEntrySize = sizeof(PackedKey) + sizeof(Group);
  static constexpr size_t kLogOverhead = sizeof(uint32_t) + detail::kMaxNumberSize;
  static constexpr size_t kGap = 8;  // after each group, so that a short value is one store

  const Group& group_at(size_t entry) const {
    return *reinterpret_cast<const Group*>(table_.state(entry));
  }

  // Lays each group out as its key followed by its values.
  void deal_out_values() {
    table_.drop_index();
    size_t size = keys_size_;
    for (size_t entry = 0; entry < table_.size(); ++entry) size += group_at(entry).size;
    dealt_ = Buffer(size);
    const Buffer end_storage(table_.size() * sizeof(uint32_t));
    auto* const ends = end_storage.as<uint32_t>();
    char* const base = dealt_.data();
    char* out = base;
    for (size_t entry = 0; entry < table_.size(); ++entry) {
      out = detail::put_bytes(out, table_.key(entry));
      ends[entry] = static_cast<uint32_t>(out - base);
      out += group_at(entry).size + kGap;
    }
    for (const char* in = log_.data(), *end = in + log_.size(); in != end;) {
      uint32_t& values_end = ends[detail::load<uint32_t>(in)];
      in += sizeof(uint32_t);
      const size_t value_size = detail::take_number(in);
      char* const to = base + std::exchange(values_end, values_end + value_size);
      if (value_size <= kGap) [[likely]] {
        std::memcpy(to, in, kGap);
      } else {
        std::memcpy(to, in, value_size);
      }
      in += value_size;
    }
    log_.clear();
    std::ranges::sort(cuts_, std::greater());
    group_start_ = base;
  }

  // A result that is larger than its parts saves nothing, so those stay as they are.
  void fold(Record& record, char* values) {
    combiner_->fold(record.value(), folded_);
    if (folded_.size() > record.value_size) return;
    record.value_size = static_cast<uint32_t>(folded_.copy(values, folded_.size()));
  }

  const Combiner* combiner_;
  bool drops_repeats_;
  KeyTable table_;
  ByteLog log_;
  std::vector<Cut> cuts_;
  size_t counted_keys_ = 0;
  size_t keys_size_ = 0;

  Buffer dealt_;
  size_t next_entry_ = 0;
  char* group_start_ = nullptr;
  uint32_t values_read_ = 0;
  std::string folded_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Aggregator> make_group_table(const ShuffleSpec& spec) {
  return std::make_unique<GroupTable>(spec);
}

}  // namespace quern
