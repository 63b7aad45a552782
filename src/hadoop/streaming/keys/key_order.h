#pragma once

#include "hadoop/streaming/keys/key_fields.h"

namespace quern::streaming {

// One of Hadoop's comparators, as an encoding of keys whose bytes sort as it would sort them.
// Keys that it finds equal have one encoding.
struct KeyOrder {
  enum class By : uint8_t { bytes, number, falling_number, key_fields };

  By by = By::bytes;
  std::vector<KeyRange> ranges;
  std::string separator;

  // No less than the size of the encoding.
  size_t bound(Str key) const { return (ranges.size() + 1) * (2 * key.size() + 16); }

  // May overshoot by PaddedStr::kPadding bytes.
  char* put(char* out, Str key) const;
};

}  // namespace quern::streaming
