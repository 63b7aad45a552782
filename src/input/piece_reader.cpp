#include "input/piece_reader.h"

#include "input/page_reader.h"
#include "input/stream_reader.h"

namespace quern {

void PieceReader::Piece::map(Mapper& mapper, const detail::TextSource& source) {
  if (const auto* pages = std::get_if<PageChunk>(&content)) {
    pages->map(mapper);
  } else {
    lines().map(mapper, source.carry ? &*source.carry : nullptr, std::move(carried));
  }
}

std::unique_ptr<PieceReader> read_document(std::unique_ptr<ByteStream> stored,
                                           const InputFile& input, Document document,
                                           const detail::TextSource& source,
                                           const std::string& encoding,
                                           const BadRecords& bad_records) {
  if (source.pages) {
    return read_pages(std::move(stored), {input, document, encoding, *source.pages, bad_records});
  }
  return std::make_unique<StreamReader>(
      decode(std::move(stored), input, decoding_of(source.content, encoding)), input, document,
      source, bad_records, StreamStart{source.carry ? source.carry->start : ""});
}

}  // namespace quern
