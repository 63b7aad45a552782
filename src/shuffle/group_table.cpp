#include <algorithm>
#include <vector>

#include "shuffle/aggregator.h"
#include "shuffle/key_sort.h"
#include "shuffle/key_table.h"
#include "shuffle/run_builder.h"
#include "shuffle/value_log.h"

namespace quern {
namespace {

// Logs each value with the number of its key's list. To make a run, it sorts the keys, leaves room
// after each, and scatters the values: a counting sort, with no list to grow. A list is closed
// when it fills a block, so no later step has to hold a hot key's values whole.
class GroupTable : public Aggregator {
 public:
  explicit GroupTable(const ShuffleSpec& spec) : spec_(spec), table_(sizeof(Group), 0) {}

  void push(Batch batch) override {
    const KeyTable::Found& found = table_.find_or_insert(batch);
    const char* const first_state = table_.state(0);
    const uint64_t keeps_repeats = spec_.may_drop_repeats ? 0 : 1;
    size_t added = 0;
    ValueLog::Writer log(log_, batch);
    for (size_t i = 0; i < batch.size(); ++i) {
      const PaddedStr value = batch[i].value();
      Group& group = *reinterpret_cast<Group*>(found.states[i]);
      const auto entry =
          static_cast<int32_t>(static_cast<size_t>(found.states[i] - first_state) / kEntrySize);
      auto size = static_cast<uint32_t>(value.size());
      if (size <= ValueLog::kShortValue) [[likely]] {
        const uint64_t whole = ValueLog::short_form(value);
        const uint64_t novelty = (whole ^ std::exchange(group.last_value, whole)) | keeps_repeats;
        size = log.add_short(entry + group.to_list, whole, novelty);
      } else {
        log.add(entry + group.to_list, value);
        group.last_value = 0;
      }
      group.size += size;
      added += size;
      if (group.size >= kBlockSize) [[unlikely]] {
        close_list(entry, group);
      }
    }
    values_size_ += added;
    for (; counted_keys_ < table_.size(); ++counted_keys_) {
      keys_size_ += table_.key(counted_keys_).size();
    }
  }

  std::optional<Run> drain(std::function_ref<void(Batch)> /*store*/) override {
    if (table_.size() == 0) return std::nullopt;
    Run run = make_run();
    if (spec_.combiner) run = folded(run);
    if (spec_.keys_needed > 0) keep_first_keys(run);
    return run;
  }

  size_t keys() const override { return table_.size(); }

  size_t footprint() const override {
    const size_t to_sort = keys_size_ + lists() * (sizeof(List) + sizeof(SortEntry));
    const size_t run = run_size() * (spec_.combiner ? 2 : 1) + lists() * sizeof(uint32_t);
    return log_.size() + to_sort + std::max(table_.footprint(), run);
  }

 private:
  // A key's first list has the number of its entry, and later ones count down from -1.
  struct Group {
    uint64_t last_value;  // in its short form; 0 if it has none
    uint32_t size;        // of the open list
    int32_t to_list;      // from the entry's number to that of the open list
  };
  struct List {
    int32_t number;
    uint32_t size;
  };
  struct ClosedList {
    int32_t entry;
    List list;
  };
  static constexpr size_t kEntrySize = sizeof(PackedKey) + sizeof(Group);

  size_t lists() const { return table_.size() + closed_.size(); }

  // The run's memory serves the sort first.
  size_t run_size() const {
    constexpr size_t kUsualHeader = 4;
    return std::max(keys_size_ + values_size_ + lists() * kUsualHeader,
                    lists() * sizeof(SortEntry));
  }

  [[gnu::noinline]] void close_list(int32_t entry, Group& group) {
    closed_.push_back({entry, {entry + group.to_list, std::exchange(group.size, 0)}});
    group.to_list = -static_cast<int32_t>(closed_.size()) - entry;
    keys_size_ += table_.key(entry).size();
  }

  // Writes each list and then its key to `bytes`. The lists of a key come in order.
  std::span<SortEntry> list_keys(char* bytes, SortEntry* entries) const {
    char* out = bytes;
    SortEntry* next = entries;
    const auto add = [&](int32_t entry, List list) {
      const PaddedStr key = table_.key(entry);
      std::memcpy(out, &list, sizeof list);
      out += sizeof list;
      *next++ = {sort_prefix(key.data(), key.size()), static_cast<uint32_t>(out - bytes),
                 static_cast<uint32_t>(key.size())};
      out = detail::put_bytes(out, key);
    };
    for (const auto& [entry, list] : closed_) add(entry, list);
    for (int32_t entry = 0; std::cmp_less(entry, table_.size()); ++entry) {
      const auto group = detail::load<Group>(table_.state(entry));
      if (group.size > 0) add(entry, {entry + group.to_list, group.size});
    }
    return {entries, next};
  }

  Run make_run() {
    const size_t count = lists();
    const size_t size = run_size();
    table_.drop_index();
    const Buffer keys(keys_size_ + count * sizeof(List));
    const Buffer entry_storage(count * sizeof(SortEntry));
    const std::span<SortEntry> entries = list_keys(keys.data(), entry_storage.as<SortEntry>());
    table_ = KeyTable(sizeof(Group), 0);

    Buffer memory(size);
    sort_keys(entries, memory.as<SortEntry>(), keys.data());
    const Buffer end_storage(count * sizeof(uint32_t));
    uint32_t* const ends = end_storage.as<uint32_t>() + closed_.size();
    RunBuilder builder(std::move(memory));
    for_each_fetched(entries, keys.data(), sizeof(List), [&](PaddedStr key) {
      const auto list = detail::load<List>(key.data() - sizeof(List));
      ends[list.number] = static_cast<uint32_t>(builder.add_key(key, list.size));
    });
    Run run = builder.take_run();
    log_.scatter(run.memory.data(), ends);
    closed_.clear();
    counted_keys_ = keys_size_ = values_size_ = 0;
    return run;
  }

  // A result that is larger than its parts saves nothing, so those stay as they are.
  Run folded(const Run& run) const {
    RunBuilder builder(Buffer(run.memory.size()));
    std::string result;
    const char* in = run.memory.data();
    for (const char* const end = in + run.blocks.back().offset + run.blocks.back().size;
         in != end;) {
      Record record = take_entry(in);
      spec_.combiner->fold(record.value(), result);
      if (result.size() <= record.value_size) {
        char* const value = run.memory.data() + (record.value().data() - run.memory.data());
        record.value_size = static_cast<uint32_t>(result.copy(value, result.size()));
      }
      builder.add(record);
    }
    return builder.take_run();
  }

  // Roughly: a block whose label differs from the last begins with a new key.
  void keep_first_keys(Run& run) const {
    uint64_t keys = 0;
    for (size_t i = 1; i < run.blocks.size(); ++i) {
      if (run.blocks[i].label == run.blocks[i - 1].label || ++keys < spec_.keys_needed) continue;
      run.memory.shrink(run.blocks[i].offset);
      run.blocks.resize(i);
    }
  }

  const ShuffleSpec& spec_;
  KeyTable table_;
  ValueLog log_;
  std::vector<ClosedList> closed_;
  size_t counted_keys_ = 0;
  size_t keys_size_ = 0;  // of all lists
  size_t values_size_ = 0;
};

}  // namespace

std::unique_ptr<Aggregator> make_group_table(const ShuffleSpec& spec) {
  return std::make_unique<GroupTable>(spec);
}

}  // namespace quern
