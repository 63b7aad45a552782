#include "plan/stream_reader.h"

namespace quern {

StreamReader::StreamReader(std::unique_ptr<ByteStream> stored, const InputFile& input,
                           Document document, const detail::TextSource& source,
                           const std::string& encoding, const BadRecords& bad_records)
    : input_(input),
      document_(document),
      source_(source),
      bad_records_(bad_records),
      cutter_(decode(std::move(stored), input, decoding_of(source.content, encoding)),
              input.label(), line_ends_of(source.content)),
      carried_(source.carry ? source.carry->start : "") {}

std::optional<StreamReader::Piece> StreamReader::next(Buffer& buffer, size_t size) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(finished_, true)) return std::nullopt;
  const Str bytes = cutter_.next(buffer, size);
  Piece piece{pieces_++, cutter_.at_end(),
              Chunk(bytes, document_, input_, source_.content, bad_records_,
                    [lines = lines_] { return lines; }),
              carried_};
  if (piece.is_last) return piece;

  lines_ += count_line_ends(bytes, source_.content);
  if (const auto& carry = source_.carry) {
    carried_ = Chunk::fold(*carry, std::move(carried_), piece.chunk.summarize(*carry));
  }
  finished_ = false;
  return piece;
}

}  // namespace quern
