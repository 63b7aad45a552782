#include "hadoop/streaming/keys/sorter.h"

#include "hadoop/streaming/scripts/supervisor.h"

namespace quern::streaming {

using detail::kMaxNumberSize;
using detail::put_bytes;
using detail::put_number;

Str Sorting::combined_key(const Pair& pair, std::string& room) const {
  if (!mapper_split) return pair.key;
  const Str line = room.assign(pair.key).append(mapper_split->separator).append(pair.value);
  if (const size_t end = mapper_split->key_end(line); end != Str::npos) return line.substr(0, end);
  // A line of too few fields is all key, but for the separator that came before its empty value.
  const bool has_gained_one = line.ends_with(mapper_split->separator);
  return line.substr(0, line.size() - (has_gained_one ? mapper_split->separator.size() : 0));
}

ShuffleWriter::ShuffleWriter(const Sorting& sorting, Shuffle& shuffle, uint64_t place,
                             size_t memory)
    : sorting_(sorting), collector_(shuffle, memory), writer_(collector_) {
  collector_.enter({place}, {place + 1});
}

uint32_t ShuffleWriter::partition_for(Str key) {
  const uint32_t own = sorting_.partitioner.partition_of(key);
  if (!partition_) return own;
  has_strays_ |= own != *partition_;
  return *partition_;
}

void ShuffleWriter::push(Pairs pairs) {
  const bool is_partitioned = sorting_.partitioner.reducers > 1;
  const bool is_encoded = sorting_.value_holds_key();
  detail::RecordWriter writer(writer_);
  for (const Pair& pair : pairs) {
    const auto [key, value] = pair;
    const Str sort_key = partition_ ? sorting_.combined_key(pair, room_) : Str(key);
    const size_t size = 2 * kMaxNumberSize + key.size() + value.size();
    char* out = writer.reserve(is_encoded ? size + sorting_.order.bound(sort_key) : size);
    if (is_partitioned) out = put_number(out, partition_for(sort_key));
    char* const key_end = is_encoded ? sorting_.order.put(out, sort_key) : put_bytes(out, key);
    out = is_encoded ? put_bytes(put_number(key_end, key.size()), key) : key_end;
    writer.commit(key_end, put_bytes(out, value));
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
      value_holds_key_(sorting.value_holds_key()) {}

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
