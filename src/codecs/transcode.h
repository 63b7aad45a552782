#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "storage/byte_stream.h"

namespace quern {

inline constexpr std::string_view kUtf8 = "UTF-8";

// The standard name of an encoding that a user typed. Throws UsageError if there is none.
std::string canonical_encoding(const std::string& name);

struct ByteOrderMark {
  std::string encoding;  // empty if there is no mark
  size_t size = 0;
};

ByteOrderMark find_byte_order_mark(std::string_view head);

// Converts a whole text, with a substitute character for what is not valid in `encoding`.
std::string to_utf8(std::string_view bytes, const std::string& encoding);

// Converts to UTF-8. What is not valid in `encoding` becomes the byte 0xFF, which is not valid
// UTF-8 either, so one later check finds bad lines in every encoding.
std::unique_ptr<ByteStream> transcode(std::unique_ptr<ByteStream> encoded,
                                      const std::string& encoding);

}  // namespace quern
