#pragma once

#include <memory>
#include <string_view>

#include "codecs/decoders.h"
#include "storage/byte_stream.h"

// Which compression a file has. Each function returns null for none.

namespace quern {

struct Compression {
  std::string_view name;
  std::unique_ptr<Decoder> (*make_decoder)();
  bool has_window = false;  // it may take megabytes
};

// In any letter case. `.lz4` and `.snappy` mean what they do to Hadoop.
const Compression* compression_by_suffix(std::string_view path);

// By the first bytes alone. Text is never taken for compressed data, whatever it starts with.
const Compression* compression_by_content(PeekableStream& stored);

// By the first bytes. If they say nothing, the suffix counts, so that a file whose start is
// damaged, or an error page that was saved under its name, fails and is not read as text.
const Compression* compression_of(PeekableStream& stored, std::string_view path);

}  // namespace quern
