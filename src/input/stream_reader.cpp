#include "input/stream_reader.h"

#include <format>

#include "runtime/record_limit.h"

namespace quern {

StreamReader::StreamReader(std::unique_ptr<ByteStream> text, const InputFile& input,
                           Document document, const detail::TextSource& source,
                           const BadRecords& bad_records, StreamStart start)
    : origin_{input, document, source, bad_records},
      edges_(start.edges),
      count_lines_before_(std::move(start.count_lines_before)),
      cutter_(std::move(text), input.label(), line_rule_of(source)),
      carried_(std::move(start.carried)) {}

uint64_t StreamReader::lines_before() {
  if (!count_lines_before_) return 0;
  const std::lock_guard lock(count_mutex_);
  if (!lines_before_) lines_before_ = count_lines_before_();
  return *lines_before_;
}

Str StreamReader::cut(Buffer& buffer, size_t size) {
  try {
    return cutter_.next(buffer, size);
  } catch (const RecordTooLong& error) {
    throw error.at(std::format("{}:{}", origin_.input.label(), lines_before() + lines_ + 1));
  }
}

std::optional<StreamReader::Piece> StreamReader::next(Buffer& buffer, size_t size) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(finished_, true)) return std::nullopt;
  const Str bytes = cut(buffer, size);
  const Chunk::Edges edges =
      cutter_.at_end() ? edges_ : Chunk::Edges{edges_.starts_inside_line, cutter_.is_inside_line()};
  edges_.starts_inside_line = edges.ends_inside_line;
  Piece piece{
      pieces_++, cutter_.at_end(),
      Chunk(bytes, edges, origin_, [this, lines = lines_] { return lines_before() + lines; }),
      carried_};
  if (piece.is_last) return piece;

  lines_ += count_line_ends(bytes, origin_.source.content);
  if (const auto& carry = origin_.source.carry) {
    carried_ = Chunk::fold(*carry, std::move(carried_), piece.lines().summarize(*carry));
  }
  finished_ = false;
  return piece;
}

}  // namespace quern
