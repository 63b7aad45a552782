#include "hadoop/streaming/keys/pairs.h"

#include "base/units.h"

namespace quern::streaming {

using detail::put_bytes;

void append_lines(Pairs pairs, const LineFormat& format, ByteLog& lines) {
  const detail::PaddedString padded(format.has_key && format.has_value ? format.separator : "");
  const PaddedStr separator = padded.view();
  const bool has_key = format.has_key;
  const bool has_value = format.has_value;
  size_t size = pairs.size() * (separator.size() + 1);
  for (const Pair& pair : pairs) size += pair.key.size() + pair.value.size();
  char* out = lines.reserve(size);
  for (const Pair pair : pairs) {
    if (has_key) out = put_bytes(out, pair.key);
    if (has_value) out = put_bytes(put_bytes(out, separator), pair.value);
    *out++ = '\n';
  }
  lines.set_end(out);
}

Str PairSource::next_lines(const LineFormat& format, ByteLog& room) {
  room.clear();
  while (room.size() < 112 * kKiB) {
    const Pairs pairs = next();
    if (pairs.empty()) break;
    append_lines(pairs, format, room);
  }
  return {room.data(), room.size()};
}

void PairWriter::write(Str key, Str value) {
  detail::RecordWriter writer(writer_);
  char* const key_end = put_bytes(writer.reserve(key.size() + value.size()), key);
  writer.commit(key_end, put_bytes(key_end, value));
}

void PairWriter::push(detail::Batch batch) {
  for (size_t i = 0; i < batch.size(); ++i) pairs_[i] = {batch[i].key(), batch[i].value()};
  sink_.push({pairs_.data(), batch.size()});
}

}  // namespace quern::streaming
