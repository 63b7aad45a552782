#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "input/piece_reader.h"

namespace quern {

// For a stream that is not all of its document.
struct StreamStart {
  std::string carried;
  std::function<uint64_t()> count_lines_before;  // may be null for none, and slow
  Chunk::Edges edges{.ends_document = true};     // of the stream as a whole
};

// Cuts a stream into pieces of whole lines.
class StreamReader : public PieceReader {
 public:
  // `text` is decoded already.
  StreamReader(std::unique_ptr<ByteStream> text, const InputFile& input, Document document,
               const detail::TextSource& source, const BadRecords& bad_records, StreamStart start);

  std::optional<Piece> next(Buffer& buffer, size_t size) override;

 private:
  uint64_t lines_before();

  Str cut(Buffer& buffer, size_t size);

  Chunk::Origin origin_;
  Chunk::Edges edges_;  // of what is left
  std::function<uint64_t()> count_lines_before_;
  std::mutex count_mutex_;
  std::optional<uint64_t> lines_before_;

  std::mutex mutex_;
  StreamCutter cutter_;
  bool finished_ = false;
  uint64_t pieces_ = 0;
  uint64_t lines_ = 0;
  std::string carried_;
};

}  // namespace quern
