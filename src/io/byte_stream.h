#pragma once

#include <functional>
#include <memory>
#include <span>

#include "io/input_files.h"

namespace quern {

// Bytes that are read once, from front to back.
class ByteStream {
 public:
  virtual ~ByteStream() = default;

  // Fills `buffer` unless the stream ends first, and returns the number of bytes read.
  virtual size_t read(std::span<char> buffer) = 0;
};

// The file's bytes as they are stored.
std::unique_ptr<ByteStream> open_stream(const InputFile& input);

// `head`, and then `rest` if there is one.
std::unique_ptr<ByteStream> stream_of(std::string head, std::unique_ptr<ByteStream> rest = nullptr);

// Tells `count` the size of each read.
std::unique_ptr<ByteStream> counted(std::unique_ptr<ByteStream> stream,
                                    std::function<void(size_t)> count);

// Both read to the end.
void for_each_piece(ByteStream& stream, std::function_ref<void(std::string_view)> visit);
std::string read_all(ByteStream& stream);

[[noreturn]] void fail_shrunk(const InputFile& input);

}  // namespace quern
