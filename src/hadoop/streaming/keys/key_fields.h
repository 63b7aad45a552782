#pragma once

#include <quern/types.h>

#include <optional>
#include <string>
#include <vector>

#include "hadoop/streaming/console.h"

namespace quern::streaming {

// One -k option of KeyFieldBasedPartitioner or KeyFieldBasedComparator. Counts start at 1.
struct KeyRange {
  size_t first_field = 1;
  size_t first_byte = 1;
  size_t last_field = 0;  // 0 for the end of the key
  size_t last_byte = 0;   // 0 for the end of the field
  bool numeric = false;
  bool reverse = false;

  // Nothing if the range starts past the end of the key. Otherwise its data() points into the key,
  // even if it is empty.
  std::optional<Str> in(Str key, Str separator) const;
};

// Reads options such as "-k2,2nr -k1,1", the value of `property`. Warns of words that Hadoop
// ignores. Without options there are no ranges.
std::vector<KeyRange> parse_key_ranges(Str property, Str options, Console& console);

}  // namespace quern::streaming
