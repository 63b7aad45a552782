#include "streaming/sorter.h"

#include "streaming/supervisor.h"

namespace quern::streaming {

using detail::kMaxNumberSize;
using detail::put_bytes;
using detail::put_number;

ShuffleWriter::ShuffleWriter(const Sorting& sorting, Shuffle& shuffle, uint64_t place,
                             size_t memory)
    : sorting_(sorting), collector_(shuffle, memory), writer_(collector_) {
  collector_.enter({place}, {place + 1});
}

void ShuffleWriter::push(Pairs pairs) {
  const bool is_partitioned = sorting_.partitioner.reducers > 1;
  const bool is_encoded = sorting_.order.by != KeyOrder::By::bytes;
  detail::Pen pen(writer_);
  for (const auto [key, value] : pairs) {
    const size_t size = 2 * kMaxNumberSize + key.size() + value.size();
    char* out = pen.reserve(is_encoded ? size + sorting_.order.bound(key) : size);
    if (is_partitioned) {
      out = put_number(out, partition_ ? *partition_ : sorting_.partitioner.partition_of(key));
    }
    char* const key_end = is_encoded ? sorting_.order.put(out, key) : put_bytes(out, key);
    out = is_encoded ? put_bytes(put_number(key_end, key.size()), key) : key_end;
    pen.commit(key_end, put_bytes(out, value));
  }
}

void ShuffleWriter::finish() {
  writer_.flush();
  collector_.finish();
}

namespace {

Partition records_of(uint32_t partition, uint32_t reducers) {
  if (reducers == 1) return {};
  return {number_label(partition), number_label(partition + 1)};
}

}  // namespace

ShuffleReader::ShuffleReader(const Sorting& sorting, const Shuffle& shuffle, uint32_t partition,
                             std::function<void(uint64_t)> count)
    : count_(std::move(count)),
      cursor_(shuffle.open(records_of(partition, sorting.partitioner.reducers))),
      first_(cursor_->next()),
      is_empty_(first_.empty()),
      prefix_size_(sorting.partitioner.reducers == 1 ? 0 : detail::number_size(partition)),
      value_holds_key_(sorting.order.by != KeyOrder::By::bytes) {}

Pairs ShuffleReader::next() {
  Supervisor::throw_if_stopped();
  const Batch batch = first_.empty() ? cursor_->next() : std::exchange(first_, {});
  Pair* pair = pairs_.data();
  uint64_t size = 0;
  for (const Record record : batch) {
    size += entry_size(record);
    const char* key = record.data + prefix_size_;
    const char* value = record.data + record.key_size;
    const char* const end = value + record.value_size;
    if (value_holds_key_) {
      key = value;
      const size_t key_size = detail::take_number(key);
      value = key + key_size;
    }
    *pair++ = {{key, static_cast<size_t>(value - key)}, {value, static_cast<size_t>(end - value)}};
  }
  if (count_) count_(size);
  return {pairs_.data(), pair};
}

}  // namespace quern::streaming
