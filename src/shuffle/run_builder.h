#pragma once

#include "shuffle/run.h"

namespace quern {

// Lays out the entries of a run in the order they are added, and cuts them into blocks.
class RunBuilder {
 public:
  // `memory` grows if it has to.
  explicit RunBuilder(Buffer memory) : bytes_(std::move(memory)) {}

  size_t size() const { return bytes_.size(); }

  void add(const Record& record) { bytes_.set_end(put_entry(begin_entry(record), record)); }

  // Leaves the value to be filled in once the run has been taken, and returns its offset.
  size_t add_key(PaddedStr key, uint32_t value_size) {
    const Record record{key.data(), static_cast<uint32_t>(key.size()), value_size};
    bytes_.set_end(detail::put_bytes(put_sizes(begin_entry(record), record), key) + value_size);
    return size() - value_size;
  }

  // Leaves the builder empty.
  Run take_run();

 private:
  char* begin_entry(const Record& record) {
    if (size() >= block_end_) [[unlikely]] {
      begin_block(record.key());
    }
    return bytes_.reserve(kLargestEntryHeader + record.bytes().size());
  }
  void begin_block(Str key);
  void end_block();

  ByteLog bytes_;
  std::vector<Block> blocks_;
  size_t block_end_ = 0;  // no entry of the last block starts here or later
};

}  // namespace quern
