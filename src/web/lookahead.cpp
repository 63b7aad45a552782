#include "web/lookahead.h"

#include "codecs/decompress.h"

namespace quern {

size_t Lookahead::read(std::span<char> buffer) {
  if (!stream_) return 0;
  size_t count = 0;
  try {
    count = stream_->read(buffer);
    if (count == buffer.size()) return count;
  } catch (const DamagedData& damaged) {
    damage_ = damaged.cause;
    count = damaged.bytes_read;
  }
  stream_.reset();
  return count;
}

std::string_view Lookahead::peek(size_t size) {
  if (ahead_.size() < size && stream_) {
    std::ranges::copy(ahead_, storage_.begin());
    ahead_ = {storage_.data(), ahead_.size() + read(std::span(storage_).subspan(ahead_.size()))};
  }
  return ahead_;
}

uint64_t Lookahead::skip(uint64_t size) {
  uint64_t done = 0;
  while (done < size && !peek(1).empty()) {
    const size_t count = std::min(ahead_.size(), size - done);
    ahead_.remove_prefix(count);
    done += count;
  }
  offset_ += done;
  return done;
}

size_t Lookahead::append_to(ByteLog& log, size_t size) {
  size_t done = std::min(size, ahead_.size());
  log.set_end(std::copy_n(ahead_.data(), done, log.reserve(done)));
  ahead_.remove_prefix(done);
  while (done < size && stream_) {  // in steps, since `size` may be far more than there is
    const size_t step = std::min(size - done, std::max(done, 4 * kReach));
    char* const out = log.reserve(step);
    const size_t count = read({out, step});
    log.set_end(out + count);
    done += count;
  }
  offset_ += done;
  return done;
}

}  // namespace quern
