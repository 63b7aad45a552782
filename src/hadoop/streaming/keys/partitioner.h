#pragma once

#include "hadoop/streaming/keys/key_fields.h"

namespace quern::streaming {

// Which reducer gets a key, by Hadoop's own hashes.
struct Partitioner {
  enum class Hash : uint8_t {
    text,        // HashPartitioner on a Text
    number,      // HashPartitioner on a LongWritable
    key_fields,  // KeyFieldBasedPartitioner
  };

  uint32_t reducers = 1;
  Hash hash = Hash::text;
  std::vector<KeyRange> ranges;
  std::string separator;

  uint32_t partition_of(Str key) const;

  // What counts of a key. Keys that agree in this have one reducer.
  std::string fields_of(Str key) const;
};

}  // namespace quern::streaming
