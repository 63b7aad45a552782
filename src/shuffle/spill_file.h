#pragma once

#include <atomic>
#include <span>
#include <string>

#include "base/buffer.h"
#include "io/file.h"
#include "shuffle/run.h"

namespace quern {

// Blocks on disk, each compressed and with a checksum. Thread-safe.
class SpillFile {
 public:
  explicit SpillFile(const std::string& folder) : file_(File::temporary(folder)) {}

  // Writes blocks that lie in `memory`, and makes them point into the file.
  void write(std::span<Block> blocks, const char* memory);

  // The result lies in `buffer`.
  Str read(const Block& block, Buffer& buffer) const;

  uint64_t size() const { return size_; }

 private:
  File file_;
  std::atomic<uint64_t> size_{0};
};

}  // namespace quern
