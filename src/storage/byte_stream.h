#pragma once

#include <functional>
#include <memory>
#include <span>

#include "storage/input_files.h"

namespace quern {

// Bytes that are read once, from front to back.
class ByteStream {
 public:
  virtual ~ByteStream() = default;

  // Fills `buffer` unless the stream ends first, and returns the number of bytes read.
  virtual size_t read(std::span<char> buffer) = 0;
};

// A stream whose first bytes can be looked at before it is read.
class PeekableStream : public ByteStream {
 public:
  // `head`, and then `rest` if there is one.
  PeekableStream(std::string head, std::unique_ptr<ByteStream> rest)
      : head_(std::move(head)), rest_(std::move(rest)) {}

  // The first `size` bytes, or all if there are fewer. Valid until the next call.
  std::string_view peek(size_t size);

  size_t read(std::span<char> buffer) override;

 private:
  std::string head_;
  size_t used_ = 0;
  std::unique_ptr<ByteStream> rest_;  // null once it has ended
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
