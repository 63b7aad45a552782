#include <quern/values.h>

namespace quern::detail {

bool begin_next_group(std::span<GroupReader> readers, PaddedString& key) {
  const Record* least = nullptr;
  for (GroupReader& reader : readers) {
    const Record* record = reader.peek();
    if (record != nullptr && (least == nullptr || compare(record->key(), least->key()) < 0))
      least = record;
  }
  if (least == nullptr) return false;
  key.assign(least->key());
  for (GroupReader& reader : readers) reader.begin_group(key.view());
  return true;
}

}  // namespace quern::detail
