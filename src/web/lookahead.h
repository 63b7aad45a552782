#pragma once

#include <array>
#include <memory>
#include <string>

#include "base/units.h"
#include "runtime/buffer.h"
#include "storage/byte_stream.h"

namespace quern {

// Reads a stream with a view of what comes next. Damaged compressed data ends the stream where the
// damage is, so that the caller can keep what came before and say where it ended.
class Lookahead {
 public:
  static constexpr size_t kReach = 64 * kKiB;

  explicit Lookahead(std::unique_ptr<ByteStream> stream) : stream_(std::move(stream)) {}

  // At least `size` bytes, up to kReach, unless the stream ends first. Valid until the next call.
  std::string_view peek(size_t size);

  // Both return the number of bytes, which is less than `size` at the end.
  uint64_t skip(uint64_t size);
  size_t append_to(ByteLog& log, size_t size);

  uint64_t offset() const { return offset_; }

  // The cause and the remedy, if reading has run into damage.
  const std::string& damage() const { return damage_; }

 private:
  size_t read(std::span<char> buffer);

  std::unique_ptr<ByteStream> stream_;  // null once it has ended
  std::string damage_;
  uint64_t offset_ = 0;
  std::string_view ahead_;
  std::array<char, kReach> storage_;
};

}  // namespace quern
