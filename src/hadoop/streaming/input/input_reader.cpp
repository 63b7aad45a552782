#include <charconv>
#include <optional>

#include "base/units.h"
#include "codecs/decompress.h"
#include "hadoop/streaming/input/input_format.h"
#include "hadoop/streaming/scripts/supervisor.h"
#include "os/file.h"
#include "runtime/record_limit.h"
#include "text/line_cuts.h"

namespace quern::streaming {
namespace {

constexpr size_t kChunkSize = 128 * kKiB;
constexpr Str kByteOrderMark = "\xEF\xBB\xBF";

class RangeStream : public ByteStream {
 public:
  explicit RangeStream(const Piece& piece)
      : piece_(piece), file_(File::open(piece.file->path)), at_(piece.begin) {}

  size_t read(std::span<char> buffer) override {
    buffer = buffer.first(std::min(buffer.size(), piece_.end - at_));
    if (file_.read_at(at_, buffer) < buffer.size()) fail_shrunk(*piece_.file);
    at_ += buffer.size();
    return buffer.size();
  }

 private:
  const Piece& piece_;
  File file_;
  uint64_t at_;
};

// The text of a piece, in chunks of whole records.
class Chunks {
 public:
  Chunks(const Piece& piece, Str delimiter) : path_(piece.file->path), delimiter_(delimiter) {
    stream_ = std::make_unique<RangeStream>(piece);
    if (hadoop_decompresses(path_)) stream_ = decompress(std::move(stream_), path_);
    if (delimiter.empty()) lines_.emplace(std::move(stream_), path_, LineRule{});
  }

  // Empty at the end.
  Str next() {
    if (!lines_) return next_delimited();
    return lines_->at_end() ? Str() : lines_->next(buffer_, kChunkSize);
  }

 private:
  Str next_delimited() {
    if (given_ > 0) std::memmove(buffer_.data(), buffer_.data() + given_, filled_ -= given_);
    for (given_ = 0; given_ == 0;) {
      if (filled_ > longest_record()) throw RecordTooLong(path_, "record");
      const size_t searched = filled_ - std::min(filled_, delimiter_.size() - 1);
      buffer_.reserve(filled_ + kChunkSize, filled_);
      const size_t count = stream_->read({buffer_.data() + filled_, kChunkSize});
      filled_ += count;
      const Str text(buffer_.data(), filled_);
      if (count == 0) return text.substr(0, given_ = filled_);
      for (size_t at = searched; (at = text.find(delimiter_, at)) != Str::npos;) {
        given_ = at += delimiter_.size();
      }
    }
    return {buffer_.data(), given_};
  }

  const std::string& path_;
  Str delimiter_;
  std::unique_ptr<ByteStream> stream_;
  std::optional<StreamCutter> lines_;
  Buffer buffer_;
  size_t filled_ = 0;
  size_t given_ = 0;
};

class SplitReader : public PairSource {
 public:
  SplitReader(const Split& split, const InputFormat& format)
      : pieces_(split.pieces), format_(format) {}

  Pairs next() override {
    size_t count = 0;
    while (count == 0 && fill()) {
      while (count < pairs_.size() && !text_.empty()) {
        const uint64_t offset = offset_;
        const PaddedStr record = take_record();
        if (offset_ - offset >= format_.too_long) continue;
        pairs_[count] = make_pair(record, offset, digits_[count]);
        ++count;
      }
    }
    return {pairs_.data(), count};
  }

  // Most mappers get the lines just as they are stored.
  Str next_lines(const LineFormat& format, ByteLog& room) override {
    const bool is_plain = !format.has_key && format_.kind != InputFormat::Kind::key_value &&
                          format_.delimiter.empty() && format_.too_long == UINT64_MAX;
    if (!is_plain || !fill() || has_cr_ || !text_.ends_with('\n')) {
      return PairSource::next_lines(format, room);
    }
    offset_ += text_.size();
    return std::exchange(text_, {});
  }

 private:
  using Digits = std::array<char, 20 + PaddedStr::kPadding>;

  // False at the end of the split.
  bool fill() {
    while (text_.empty()) {
      Supervisor::throw_if_stopped();
      if (chunks_) text_ = chunks_->next();
      if (text_.empty()) {
        if (pieces_.empty()) return false;
        chunks_.emplace(pieces_.front(), format_.delimiter);
        offset_ = pieces_.front().begin;
        pieces_ = pieces_.subspan(1);
      }
      has_cr_ = text_.contains('\r');
      mark_size_ = offset_ == 0 && text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
      text_.remove_prefix(mark_size_);
    }
    return true;
  }

  PaddedStr take_record() {
    const Str delimiter = format_.delimiter;
    const size_t size = std::min(!delimiter.empty() ? text_.find(delimiter)
                                 : has_cr_          ? text_.find_first_of("\r\n")
                                                    : text_.find('\n'),
                                 text_.size());
    const size_t end_size = !delimiter.empty()                       ? delimiter.size()
                            : text_.substr(size).starts_with("\r\n") ? 2
                                                                     : 1;
    const PaddedStr record(text_.data(), size);
    const size_t taken = std::min(size + end_size, text_.size());
    text_.remove_prefix(taken);
    offset_ += taken + std::exchange(mark_size_, 0);
    return record;
  }

  Pair make_pair(PaddedStr record, uint64_t offset, Digits& digits) const {
    if (format_.kind != InputFormat::Kind::key_value) {
      const char* const end = std::to_chars(digits.begin(), digits.end(), offset).ptr;
      return {{digits.data(), static_cast<size_t>(end - digits.data())}, record};
    }
    const size_t key_size = std::min(record.find(format_.key_separator), record.size());
    const size_t value = std::min(key_size + 1, record.size());
    return {{record.data(), key_size}, {record.data() + value, record.size() - value}};
  }

  std::span<const Piece> pieces_;  // not yet opened
  const InputFormat& format_;
  std::optional<Chunks> chunks_;
  Str text_;  // what is left of the chunk
  bool has_cr_ = false;
  uint64_t offset_ = 0;   // of the next record in its file
  size_t mark_size_ = 0;  // a byte-order mark counts as part of the first record
  PairArray pairs_;
  std::array<Digits, detail::kBatchSize> digits_;
};

}  // namespace

std::unique_ptr<PairSource> read_split(const Split& split, const InputFormat& format) {
  return std::make_unique<SplitReader>(split, format);
}

}  // namespace quern::streaming
