#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "io/byte_stream.h"

// Cuts text into pieces of whole lines.

namespace quern {

enum class LineEnds : uint8_t { any, lf_only };  // `any` is LF, CRLF or a lone CR

// The lines of `text` that start at an offset in [begin, end). Adjoining ranges so share out the
// lines without knowing of each other. Looks at one byte before the range, and past its end only to
// finish a line.
std::string_view lines_starting_in(std::string_view text, size_t begin, size_t end, LineEnds ends);

class StreamCutter {
 public:
  StreamCutter(std::unique_ptr<ByteStream> stream, std::string label, LineEnds ends)
      : stream_(std::move(stream)), label_(std::move(label)), ends_(ends) {}

  // Reads about `size` bytes of whole lines into `buffer`, or more if a line is longer.
  std::string_view next(Buffer& buffer, size_t size);
  bool at_end() const { return at_end_; }

 private:
  std::unique_ptr<ByteStream> stream_;
  std::string label_;
  LineEnds ends_;
  std::string unfinished_line_;
  bool at_end_ = false;
};

}  // namespace quern
