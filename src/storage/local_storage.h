#pragma once

#include <map>

#include "storage/byte_source.h"

namespace quern {

// This machine's files, and in front of them any that are held in memory. Thread-safe.
class LocalStorage {
 public:
  using MemoryFiles = std::map<std::string, std::string>;

  // `in_memory` must outlive it. `threads` may list a folder together.
  LocalStorage(const MemoryFiles& in_memory, FolderFilter filter, size_t threads)
      : in_memory_(in_memory), filter_(std::move(filter)), threads_(threads) {}

  FileList list(const std::vector<std::string>& paths) const;
  std::unique_ptr<ByteStream> open(const InputFile& input) const;
  // About `most_resident` bytes of it may stay in memory.
  std::unique_ptr<ByteSource> open_for_ranges(const InputFile& input, size_t most_resident) const;

 private:
  // Whether there is such a file or folder in memory.
  bool expand_in_memory(const std::string& path, FileList& files) const;

  const MemoryFiles& in_memory_;
  FolderFilter filter_;
  size_t threads_;
};

}  // namespace quern
