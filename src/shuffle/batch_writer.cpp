#include <quern/detail/record.h>

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"

namespace quern::detail {

void BatchWriter::flush() {
  free_ = bytes_.data();
  if (count_ > 0) sink_.push({records_.data(), std::exchange(count_, 0)});
}

void BatchWriter::make_room(size_t size) {
  if (size > kGiB) fail("a key and its value take {}, past the limit of 1 GiB", format_size(size));
  flush();
  bytes_.resize(std::max({bytes_.size(), size + PaddedStr::kPadding, 16 * kKiB}));
  free_ = bytes_.data();
  limit_ = free_ + bytes_.size();
}

}  // namespace quern::detail
