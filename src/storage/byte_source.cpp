#include "storage/byte_source.h"

#include <algorithm>

#include "os/file.h"

namespace quern {
namespace {

class FileSource : public ByteSource {
 public:
  explicit FileSource(const InputFile& input) : input_(input), file_(File::open(input.path)) {}

  uint64_t size() const override { return input_.size; }
  void read_at(uint64_t offset, std::span<char> buffer) override {
    if (file_.read_at(offset, buffer) < buffer.size()) fail_shrunk(input_);
  }

 private:
  InputFile input_;
  File file_;
};

class MemorySource : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}

  uint64_t size() const override { return bytes_.size(); }
  void read_at(uint64_t offset, std::span<char> buffer) override {
    bytes_.copy(buffer.data(), buffer.size(), offset);
  }
  std::string_view view(uint64_t offset, size_t size, std::string& /*room*/) override {
    return bytes_.substr(offset, size);
  }

 private:
  std::string_view bytes_;
};

class SourceStream : public ByteStream {
 public:
  explicit SourceStream(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = std::min(buffer.size(), source_->size() - offset_);
    source_->read_at(offset_, buffer.first(count));
    offset_ += count;
    return count;
  }

 private:
  std::unique_ptr<ByteSource> source_;
  uint64_t offset_ = 0;
};

}  // namespace

std::string_view ByteSource::view(uint64_t offset, size_t size, std::string& room) {
  if (room.size() < size) room.resize(size);
  read_at(offset, {room.data(), size});
  return {room.data(), size};
}

std::unique_ptr<ByteSource> open_source(const InputFile& input) {
  return std::make_unique<FileSource>(input);
}

std::unique_ptr<ByteSource> source_of(std::string_view bytes) {
  return std::make_unique<MemorySource>(bytes);
}

std::unique_ptr<ByteStream> stream_of(std::unique_ptr<ByteSource> source) {
  return std::make_unique<SourceStream>(std::move(source));
}

}  // namespace quern
