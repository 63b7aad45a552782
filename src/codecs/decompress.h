#pragma once

#include <quern/error.h>

#include <memory>
#include <optional>
#include <string>

#include "storage/byte_stream.h"

namespace quern {

// Compressed data is damaged or cut short.
struct DamagedData : Error {
  DamagedData(const std::string& path, const std::string& cause_and_remedy, size_t read_before)
      : Error(path + ": " + cause_and_remedy), cause(cause_and_remedy), bytes_read(read_before) {}

  std::string cause;
  size_t bytes_read;  // by the call that failed
};

// Whether the path ends in a compression suffix, in any letter case.
bool is_compressed(std::string_view path);
// Whether that kind of compression draws on the window pool.
bool needs_window(std::string_view path);

// Both decompress every member of `stored`, and reading may throw DamagedData.

// Goes by the path's suffix alone, as Hadoop does. Without such a suffix, returns `stored` itself.
std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> stored, const std::string& path);

struct Decompressed {
  std::unique_ptr<ByteStream> bytes;
  bool was_compressed;
};

// Goes by the first bytes; see compression_of.
Decompressed detect_and_decompress(std::unique_ptr<ByteStream> stored, const InputFile& input);

// Undoes one of HTTP's content codings, as far as the data is sound and up to `limit` bytes.
// Nothing if the coding is unknown, or the data is not in it at all.
std::optional<std::string> decompress_body(std::string_view body, std::string_view coding,
                                           size_t limit);

}  // namespace quern
