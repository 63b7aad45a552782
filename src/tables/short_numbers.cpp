#include <quern/detail/bytes.h>
#include <quern/detail/short_numbers.h>

#include "text/kernels.h"

namespace quern::detail {

void ShortNumbers::read(size_t column) {
  const size_t stride = 1 + read_.size();
  const size_t count = rows_.size() / stride;
  numbers_[column].resize(count);
  sizes_.resize(count);
  ShortNumber* const numbers = numbers_[column].data();
  uint64_t* const sizes = sizes_.data();
  const Str* const fields = rows_.data() + 1 + column;
  for (size_t i = 0; i < count; ++i) {
    numbers[i].millionths = load<int64_t>(fields[i * stride].data());
    sizes[i] = fields[i * stride].size();
  }
  kernels().read_short_numbers({numbers, count}, sizes);
  read_[column] = numbers;
}

}  // namespace quern::detail
