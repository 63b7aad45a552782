#include "storage/byte_stream.h"

#include <unistd.h>

#include "base/fail.h"
#include "base/units.h"
#include "os/file.h"
#include "runtime/buffer.h"

namespace quern {
namespace {

class FileStream : public ByteStream {
 public:
  explicit FileStream(const InputFile& input)
      : input_(input),
        file_(input.path == "-" ? File::duplicate(STDIN_FILENO, input.label())
                                : File::open(input.path)) {}

  size_t read(std::span<char> buffer) override {
    if (ended_) return 0;  // a terminal would wait for a second Ctrl-D
    const size_t count = file_.read(buffer);
    position_ += count;
    ended_ = count < buffer.size();
    // Files under /sys are shorter than they claim, so ask again before blaming a change.
    if (ended_ && !input_.is_pipe && position_ < input_.size &&
        static_cast<uint64_t>(file_.status().st_size) != input_.size) {
      fail_shrunk(input_);
    }
    return count;
  }

 private:
  InputFile input_;
  File file_;
  uint64_t position_ = 0;
  bool ended_ = false;
};

class CountedStream : public ByteStream {
 public:
  CountedStream(std::unique_ptr<ByteStream> stream, std::function<void(size_t)> count)
      : stream_(std::move(stream)), count_(std::move(count)) {}

  size_t read(std::span<char> buffer) override {
    const size_t size = stream_->read(buffer);
    count_(size);
    return size;
  }

 private:
  std::unique_ptr<ByteStream> stream_;
  std::function<void(size_t)> count_;
};

}  // namespace

std::string_view PeekableStream::peek(size_t size) {
  if (const size_t held = head_.size(); held < size && rest_) {
    head_.resize(size);
    head_.resize(held + rest_->read(std::span(head_).subspan(held)));
    if (head_.size() < size) rest_.reset();
  }
  return std::string_view(head_).substr(0, size);
}

size_t PeekableStream::read(std::span<char> buffer) {
  const size_t count = head_.copy(buffer.data(), buffer.size(), used_);
  used_ += count;
  return count + (rest_ ? rest_->read(buffer.subspan(count)) : 0);
}

std::unique_ptr<ByteStream> counted(std::unique_ptr<ByteStream> stream,
                                    std::function<void(size_t)> count) {
  return std::make_unique<CountedStream>(std::move(stream), std::move(count));
}

std::unique_ptr<ByteStream> open_stream(const InputFile& input) {
  return std::make_unique<FileStream>(input);
}

std::unique_ptr<ByteStream> stream_of(std::string head, std::unique_ptr<ByteStream> rest) {
  return std::make_unique<PeekableStream>(std::move(head), std::move(rest));
}

void for_each_piece(ByteStream& stream, std::function_ref<void(std::string_view)> visit) {
  const Buffer piece(kMiB);
  while (const size_t size = stream.read({piece.data(), kMiB})) visit({piece.data(), size});
}

std::string read_all(ByteStream& stream) {
  std::string bytes;
  for_each_piece(stream, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void fail_shrunk(const InputFile& input) {
  fail("{}: the file shrank or became unreadable during the run; run again once it is stable",
       input.label());
}

}  // namespace quern
