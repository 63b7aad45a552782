#pragma once

#include <atomic>
#include <span>
#include <string>

#include "os/file.h"
#include "runtime/buffer.h"
#include "shuffle/run.h"

namespace quern {

// Blocks on disk, each with a checksum, and compressed where that pays. Thread-safe.
class SpillFile {
 public:
  explicit SpillFile(const std::string& folder) : file_(File::temporary(folder)) {}

  // Writes blocks that lie in `memory`, and makes them point into the file.
  void write(std::span<Block> blocks, const char* memory);

  // The result lies in `buffer`.
  Str read(const Block& block, Buffer& buffer) const;

 private:
  File file_;
  std::atomic<uint64_t> size_{0};
  std::atomic<int> blocks_until_trial_{0};
};

}  // namespace quern
