#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "plan/chunk.h"

namespace quern {

// Reads a document that can only be read from the front. Several threads may call `next`: one
// reads while the others map.
class StreamReader {
 public:
  struct Piece {
    uint64_t number;
    bool is_last;
    Chunk chunk;
    std::string carried;
  };

  StreamReader(std::unique_ptr<ByteStream> stored, const InputFile& input, Document document,
               const detail::TextSource& source, const std::string& encoding,
               const BadRecords& bad_records);

  // The next `size` bytes or so, read into `buffer`. Nothing at the end, or after an error.
  std::optional<Piece> next(Buffer& buffer, size_t size);

 private:
  const InputFile& input_;
  Document document_;
  const detail::TextSource& source_;
  const BadRecords& bad_records_;

  std::mutex mutex_;
  StreamCutter cutter_;
  bool finished_ = false;
  uint64_t pieces_ = 0;
  uint64_t lines_ = 0;
  std::string carried_;
};

}  // namespace quern
