#include <algorithm>
#include <vector>

#include "shuffle/aggregator.h"
#include "shuffle/key_table.h"
#include "shuffle/run.h"

namespace quern {
namespace {

// Logs each value with the number of its group, and deals the values out when read: a counting
// sort, with no list to grow for each key. A key whose values fill a block starts a new group, so
// no later step has to hold a hot key whole.
class GroupTable : public Aggregator {
 public:
  explicit GroupTable(const Combiner* combiner) : combiner_(combiner), table_(sizeof(Slot)) {}

  void push(Batch batch) override {
    const KeyTable::Found& found = table_.find_or_insert(batch);
    size_t size = 0;
    for (const Record& record : batch) size += kLogOverhead + record.value_size;
    log_.reserve(log_size_ + size);
    char* out = log_.data() + log_size_;
    for (size_t i = 0; i < batch.size(); ++i) {
      auto& slot = *reinterpret_cast<Slot*>(found.states[i]);
      const Record& record = batch[i];
      if (found.fresh[i] || slot.values_size >= kBlockSize) {
        if (!found.fresh[i]) close_group(slot);
        slot = {open_group(record.key()), 0};
      }
      slot.values_size += record.value_size;
      std::memcpy(out, &slot.group, sizeof slot.group);
      out = detail::put_number(out + sizeof slot.group, record.value_size);
      out = detail::put_bytes(out, record.value());
    }
    log_size_ = out - log_.data();
  }

  Batch next() override {
    if (log_size_ > 0) deal_out_values();
    size_t count = 0;
    for (; count < kBatchSize && next_group_ < groups_.size(); ++count) {
      const Group& group = groups_[next_group_++];
      records_[count] = {read_, group.key_size, group.values_size};
      if (combiner_ != nullptr) fold(records_[count]);
      read_ += size_t{group.key_size} + group.values_size;
    }
    if (count == 0) {
      groups_.clear();
      next_group_ = 0;
      dealt_ = {};
    }
    return {records_.data(), count};
  }

  size_t keys() const override { return table_.size(); }

  size_t footprint() const override {
    return table_.footprint() + 2 * (log_size_ + keys_size_) +
           groups_.capacity() * (sizeof(Group) + sizeof(char*));
  }

 private:
  struct Slot {
    uint32_t group;
    uint32_t values_size;
  };
  struct Group {
    uint32_t key_size;
    uint32_t values_size;  // kept in the slot while the group is open
  };
  static constexpr size_t kLogOverhead = sizeof(uint32_t) + detail::kMaxNumberSize;

  uint32_t open_group(PaddedStr key) {
    keys_.reserve(keys_size_ + key.size());
    keys_size_ = detail::put_bytes(keys_.data() + keys_size_, key) - keys_.data();
    groups_.push_back({static_cast<uint32_t>(key.size()), 0});
    return static_cast<uint32_t>(groups_.size() - 1);
  }

  void close_group(const Slot& slot) { groups_[slot.group].values_size = slot.values_size; }

  // Lays each group out as its key followed by its values.
  void deal_out_values() {
    size_t slot = 0;
    for (auto entries = table_.list(slot); !entries.empty(); entries = table_.list(slot)) {
      for (const auto& entry : entries) close_group(detail::load<Slot>(entry.state));
    }
    table_.clear();

    dealt_ = Buffer(keys_size_ + log_size_);
    std::vector<char*> ends(groups_.size());
    char* out = dealt_.data();
    const char* key = keys_.data();
    for (size_t i = 0; i < groups_.size(); ++i) {
      ends[i] = detail::put_bytes(out, PaddedStr(key, groups_[i].key_size));
      key += groups_[i].key_size;
      out = ends[i] + groups_[i].values_size;
    }
    for (const char* in = log_.data(), *end = in + log_size_; in != end;) {
      char*& values_end = ends[detail::load<uint32_t>(in)];
      in += sizeof(uint32_t);
      const size_t size = detail::take_number(in);
      std::memcpy(values_end, in, size);
      values_end += size;
      in += size;
    }
    log_size_ = 0;
    keys_size_ = 0;
    read_ = dealt_.data();
  }

  // A result that is larger than its parts saves nothing, so those stay as they are.
  void fold(Record& record) {
    combiner_->fold(record.value(), folded_);
    if (folded_.size() > record.value_size) return;
    record.value_size =
        static_cast<uint32_t>(folded_.copy(read_ + record.key_size, folded_.size()));
  }

  const Combiner* combiner_;
  KeyTable table_;
  std::vector<Group> groups_;
  Buffer keys_;  // of the groups, end to end
  size_t keys_size_ = 0;
  Buffer log_;
  size_t log_size_ = 0;

  Buffer dealt_;
  char* read_ = nullptr;
  size_t next_group_ = 0;
  std::string folded_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Aggregator> make_group_table(const Combiner* combiner) {
  return std::make_unique<GroupTable>(combiner);
}

}  // namespace quern
