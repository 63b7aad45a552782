#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace quern {

enum class OutputCodec : uint8_t { none, gzip, deflate, bzip2 };  // `deflate` is zlib's format

// ".gz", or nothing.
std::string_view suffix_of(OutputCodec codec);

class Compressor {
 public:
  using Output = std::function<void(std::string_view)>;

  virtual ~Compressor() = default;

  virtual void write(std::string_view bytes) = 0;
  // Ends the stream.
  virtual void finish() = 0;
};

std::unique_ptr<Compressor> make_compressor(OutputCodec codec, Compressor::Output output);

}  // namespace quern
