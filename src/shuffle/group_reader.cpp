#include <quern/values.h>

namespace quern::detail {

PaddedStr begin_next_group(std::span<GroupReader> readers, std::string& storage) {
  const Record* least = nullptr;
  for (GroupReader& reader : readers) {
    const Record* record = reader.peek();
    if (record != nullptr && (least == nullptr || record->key() < least->key())) least = record;
  }
  if (least == nullptr) return {nullptr, 0};

  const size_t padded_size = least->key_size + PaddedStr::kPadding;
  if (storage.size() < padded_size) storage.resize(padded_size);
  put_bytes(storage.data(), least->key());
  const PaddedStr key(storage.data(), least->key_size);
  for (GroupReader& reader : readers) reader.begin_group(key);
  return key;
}

}  // namespace quern::detail
