#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "storage/byte_stream.h"

namespace quern {

// A stored file, or a part of one, that can be read at any offset. For one thread.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  virtual uint64_t size() const = 0;

  // Fills all of `buffer`, or throws.
  virtual void read_at(uint64_t offset, std::span<char> buffer) = 0;

  // The bytes lie in `room`, or in the source's own memory if it has them there.
  virtual std::string_view view(uint64_t offset, size_t size, std::string& room);

  // A hint that all of a range is about to be viewed.
  virtual void prefetch(uint64_t /*offset*/, size_t /*size*/) {}

  // Call before trusting a view.
  virtual void check_intact() const {}
};

// A local file, read by system calls.
std::unique_ptr<ByteSource> open_source(const InputFile& input);

// `bytes` must outlive it.
std::unique_ptr<ByteSource> source_of(std::string_view bytes);

// The whole source, from the front.
std::unique_ptr<ByteStream> stream_of(std::unique_ptr<ByteSource> source);

}  // namespace quern
