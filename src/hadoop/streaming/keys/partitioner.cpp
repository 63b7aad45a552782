#include "hadoop/streaming/keys/partitioner.h"

#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

// Java's bytes are signed.
uint32_t hash_bytes(uint32_t hash, Str bytes) {
  for (const char byte : bytes) hash = 31 * hash + static_cast<uint32_t>(static_cast<int8_t>(byte));
  return hash;
}

uint32_t hash_key_fields(Str key, const std::vector<KeyRange>& ranges, Str separator) {
  uint32_t hash = 0;
  if (ranges.empty()) {
    for (const char16_t unit : to_utf16(key)) hash = 31 * hash + unit;
    return hash;
  }
  std::string room;
  key = repair_utf8(key, room);
  for (const KeyRange& range : ranges) {
    hash = hash_bytes(hash, range.in(key, separator).value_or(""));
  }
  return hash;
}

}  // namespace

uint32_t Partitioner::partition_of(Str key) const {
  const uint32_t code = hash == Hash::text     ? hash_bytes(1, key)
                        : hash == Hash::number ? static_cast<uint32_t>(parse_long(key))
                                               : hash_key_fields(key, ranges, separator);
  return (code & INT32_MAX) % reducers;
}

std::string Partitioner::fields_of(Str key) const {
  if (ranges.empty()) return std::string(key);
  std::string fields;
  for (const KeyRange& range : ranges) {
    if (&range != &ranges.front()) fields += separator;
    fields += range.in(key, separator).value_or("");
  }
  return fields;
}

}  // namespace quern::streaming
