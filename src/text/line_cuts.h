#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.h"
#include "runtime/buffer.h"
#include "storage/byte_source.h"

// Cuts text into pieces of whole lines, as far as they are short enough to hold.

namespace quern {

enum class LineEnds : uint8_t { any, lf_only };  // `any` is LF, CRLF or a lone CR

// Only a line that is longer, its end included, is ever cut.
inline constexpr size_t kLongLine = kMiB;

struct LineRule {
  LineEnds ends = LineEnds::any;
  // The first offset at which a long line may be cut, or npos. If null, lines stay whole.
  std::function<size_t(std::string_view)> find_break;
};

// The first line start in [from, limit), or `limit`. Looks at one byte before `from`.
size_t next_line_start(std::string_view text, size_t from, size_t limit, LineEnds ends);

struct Cut {
  uint64_t offset = 0;
  bool is_inside_line = false;
};

// Text that can be read from any offset. `read` gives bytes that are valid until its next call.
struct SeekableText {
  uint64_t size;
  std::function<std::string_view(uint64_t offset, size_t size)> read;
};

// The source's bytes from `start` on.
SeekableText seekable_text(std::shared_ptr<ByteSource> source, uint64_t start);

// The part of a text that belongs to the range [begin, end): the lines that start in it. Adjoining
// ranges so share out the text without knowing of each other. Throws RecordTooLong about the line
// that holds the range's last byte, and leaves the location to the caller.
std::pair<Cut, Cut> cut_range(const SeekableText& text, uint64_t begin, uint64_t end,
                              const LineRule& rule);

class StreamCutter {
 public:
  StreamCutter(std::unique_ptr<ByteStream> stream, std::string label, LineRule rule)
      : stream_(std::move(stream)), label_(std::move(label)), rule_(std::move(rule)) {}

  // Reads about `size` bytes into `buffer`, or more if a line is longer. Throws RecordTooLong.
  std::string_view next(Buffer& buffer, size_t size);

  // Both are about the last piece.
  bool at_end() const { return at_end_; }
  bool is_inside_line() const { return is_inside_line_; }

 private:
  std::optional<Cut> last_cut(std::string_view text, size_t from, size_t unbroken) const;

  std::unique_ptr<ByteStream> stream_;
  std::string label_;
  LineRule rule_;
  std::string unfinished_;
  bool at_end_ = false;
  bool is_inside_line_ = false;
};

}  // namespace quern
