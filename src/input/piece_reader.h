#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "input/chunk.h"
#include "input/page_chunk.h"

namespace quern {

// Cuts a document that can only be read from the front into pieces of whole lines or whole pages.
// Several threads may call `next`: one reads while the others map.
class PieceReader {
 public:
  struct Piece {
    uint64_t number;
    bool is_last;
    std::variant<Chunk, PageChunk> content;
    std::string carried;

    Chunk& lines() { return std::get<Chunk>(content); }
    size_t size() const {
      return std::visit([](const auto& chunk) { return chunk.size(); }, content);
    }
    void map(Mapper& mapper, const detail::TextSource& source);
  };

  virtual ~PieceReader() = default;

  // The next `size` bytes or so, read into `buffer`. Nothing at the end, or after an error.
  virtual std::optional<Piece> next(Buffer& buffer, size_t size) = 0;
};

// Reads a whole document of `source` from its stored bytes. The references must outlive the reader.
std::unique_ptr<PieceReader> read_document(std::unique_ptr<ByteStream> stored,
                                           const InputFile& input, Document document,
                                           const detail::TextSource& source,
                                           const std::string& encoding,
                                           const BadRecords& bad_records);

}  // namespace quern
