// Sorts the values of each key as they are read. Most keys have few, which are sorted in the cache;
// that costs far less than a shuffle by key and rank. Those of a hot key get a shuffle of their
// own.

#include <algorithm>

#include "shuffle/collector.h"
#include "shuffle/cursors.h"
#include "shuffle/key_sort.h"

namespace quern {
namespace {

// Takes the values of one key, each under its rank.
class RankedValues : public BatchSink {
 public:
  explicit RankedValues(Workspace& workspace) : workspace_(workspace) {}

  void push(Batch batch) override {
    if (collector_) return collector_->push(batch);
    for (const Record& record : batch) {
      // The value's size goes before the rank.
      char* const out = bytes_.reserve(sizeof record.value_size + record.bytes().size());
      std::memcpy(out, &record.value_size, sizeof record.value_size);
      entries_.push_back({sort_prefix(record.data, record.key_size),
                          static_cast<uint32_t>(bytes_.size() + sizeof record.value_size),
                          record.key_size});
      bytes_.set_end(detail::put_bytes(out + sizeof record.value_size, record.bytes()));
    }
    const size_t most = std::min(workspace_.budget.read_bytes() / 8, kMostInCache);
    if (bytes_.size() + 2 * entries_.size() * sizeof(SortEntry) > most) start_shuffle();
  }

  // Ends the key. Unless it is hot, its values are added to `out` in order, and this returns null.
  // Otherwise the cursor gives them, and is valid until the next key.
  std::unique_ptr<Cursor> finish(ByteLog& out) {
    if (collector_) {
      collector_->finish();
      collector_.reset();
      shuffle_->finish(1);
      return shuffle_->open({});
    }
    shuffle_.reset();
    scratch_.resize(entries_.size());
    sort_keys(entries_, scratch_.data(), bytes_.data());
    char* end = out.reserve(bytes_.size());
    for (const SortEntry& entry : entries_) end = detail::put_bytes(end, record_of(entry).value());
    out.set_end(end);
    clear();
    return nullptr;
  }

 private:
  static constexpr size_t kMostInCache = 8 * kMiB;

  Record record_of(const SortEntry& entry) const {
    const char* const rank = bytes_.data() + entry.offset;
    return {rank, entry.key_size, detail::load<uint32_t>(rank - sizeof(uint32_t))};
  }

  void start_shuffle() {
    shuffle_ = std::make_unique<Shuffle>(ShuffleSpec(), workspace_);
    collector_ = std::make_unique<Collector>(*shuffle_, workspace_.budget.read_bytes() / 2);
    for (const SortEntry& entry : entries_) collector_->push(std::array{record_of(entry)});
    clear();
  }

  void clear() {
    bytes_.clear();
    entries_.clear();
  }

  Workspace& workspace_;
  ByteLog bytes_;
  std::vector<SortEntry> entries_;
  std::vector<SortEntry> scratch_;
  std::unique_ptr<Shuffle> shuffle_;
  std::unique_ptr<Collector> collector_;
};

class ValueSort : public Cursor {
 public:
  ValueSort(std::unique_ptr<Cursor> groups, const detail::Factory<detail::RecordOperator>& rank,
            Workspace& workspace)
      : groups_(std::move(groups)), ranked_(workspace), rank_(rank(ranked_)) {}

  Batch next() override {
    bytes_.clear();
    size_t count = 0;
    while (count < kBatchSize && bytes_.size() < kBlockSize && (hot_values_ || has_input())) {
      const size_t begin = bytes_.size();
      if (!hot_values_) key_.assign(input_.front().key());
      const PaddedStr key = key_.view();
      bytes_.set_end(detail::put_bytes(bytes_.reserve(key.size()), key));
      hot_values_ ? add_hot_values() : sort_next_key();
      records_[count++] = {nullptr, static_cast<uint32_t>(key.size()),
                           static_cast<uint32_t>(bytes_.size() - begin - key.size())};
    }
    const char* data = bytes_.data();
    for (Record& record : std::span(records_).first(count)) {
      record.data = data;
      data += record.bytes().size();
    }
    return {records_.data(), count};
  }

 private:
  bool has_input() {
    if (input_.empty()) input_ = groups_->next();
    return !input_.empty();
  }

  void sort_next_key() {
    for (; has_input() && detail::equal(input_.front().key(), key_.view());
         input_ = input_.subspan(1)) {
      rank_->push(input_.first(1));
    }
    rank_->flush();
    hot_values_ = ranked_.finish(bytes_);
  }

  // The last record of a hot key is empty.
  void add_hot_values() {
    const Batch batch = hot_values_->next();
    for (const Record& record : batch)
      bytes_.set_end(detail::put_bytes(bytes_.reserve(record.value_size), record.value()));
    if (batch.empty()) hot_values_.reset();
  }

  std::unique_ptr<Cursor> groups_;
  Batch input_;
  RankedValues ranked_;
  std::unique_ptr<detail::RecordOperator> rank_;
  std::unique_ptr<Cursor> hot_values_;
  detail::PaddedString key_;
  ByteLog bytes_;
  std::array<Record, kBatchSize> records_;
};

}  // namespace

std::unique_ptr<Cursor> sort_values(std::unique_ptr<Cursor> groups,
                                    const detail::Factory<detail::RecordOperator>& rank,
                                    Workspace& workspace) {
  return std::make_unique<ValueSort>(std::move(groups), rank, workspace);
}

}  // namespace quern
