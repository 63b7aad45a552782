#include <quern/detail/record.h>

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"

namespace quern::detail {

BatchBuffer::BatchBuffer(BatchSink& sink)
    : sink_(sink), bytes_(kBatchSize * kSmallRecord + 16 * kKiB) {
  cursor_ = {bytes_.data(), records_.data()};
}

BatchBuffer::WriteCursor BatchBuffer::flush(WriteCursor at) {
  if (at.record != records_.data()) sink_.push({records_.data(), at.record});
  return {bytes_.data(), records_.data()};
}

BatchBuffer::WriteCursor BatchBuffer::reserve_large(WriteCursor at, size_t size) {
  if (size > kGiB) fail("a key and its value take {}, past the limit of 1 GiB", format_size(size));
  const size_t needed = size + kBatchSize * kSmallRecord;
  if (at.bytes - bytes_.data() + needed <= bytes_.size()) return at;
  flush(at);
  bytes_.resize(std::max(bytes_.size(), needed));
  return {bytes_.data(), records_.data()};
}

}  // namespace quern::detail
