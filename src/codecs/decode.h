#pragma once

#include <memory>
#include <optional>
#include <string>

#include "storage/byte_stream.h"

namespace quern {

// How stored bytes become text.
struct Decoding {
  std::string encoding;              // canonical; empty means UTF-8
  bool heed_byte_order_mark = true;  // a mark is then dropped, and overrules `encoding`
};

// The text of a file, decompressed and in UTF-8. A binary format is refused.
std::unique_ptr<ByteStream> decode(std::unique_ptr<ByteStream> stored, const InputFile& input,
                                   const Decoding& decoding);

// Where the text begins if it can be read in place, and so from any offset. Otherwise nothing, and
// the file has to go through `decode`.
std::optional<size_t> start_of_plain_text(std::unique_ptr<ByteStream> stored,
                                          const InputFile& input, const Decoding& decoding);

}  // namespace quern
