#include "plan/stream_reader.h"

namespace quern {

StreamReader::StreamReader(std::unique_ptr<ByteStream> text, const InputFile& input,
                           Document document, const detail::TextSource& source,
                           const BadRecords& bad_records, StreamStart start)
    : input_(input),
      document_(document),
      source_(source),
      bad_records_(bad_records),
      reaches_end_(start.reaches_end),
      count_lines_before_(std::move(start.count_lines_before)),
      cutter_(std::move(text), input.label(), line_ends_of(source.content)),
      carried_(std::move(start.carried)) {}

uint64_t StreamReader::lines_before() {
  if (!count_lines_before_) return 0;
  const std::lock_guard lock(mutex_);
  if (!lines_before_) lines_before_ = count_lines_before_();
  return *lines_before_;
}

std::optional<StreamReader::Piece> StreamReader::next(Buffer& buffer, size_t size) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(finished_, true)) return std::nullopt;
  const Str bytes = cutter_.next(buffer, size);
  Piece piece{pieces_++, cutter_.at_end(),
              Chunk(bytes, reaches_end_ && cutter_.at_end(), document_, input_, source_.content,
                    bad_records_, [this, lines = lines_] { return lines_before() + lines; }),
              carried_};
  if (piece.is_last) return piece;

  lines_ += count_line_ends(bytes, source_.content);
  if (const auto& carry = source_.carry) {
    carried_ = Chunk::fold(*carry, std::move(carried_), piece.lines().summarize(*carry));
  }
  finished_ = false;
  return piece;
}

}  // namespace quern
