#include "io/byte_stream.h"

#include <unistd.h>

#include "base/fail.h"
#include "io/file.h"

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

}  // namespace

std::unique_ptr<ByteStream> open_stream(const InputFile& input) {
  return std::make_unique<FileStream>(input);
}

void fail_shrunk(const InputFile& input) {
  fail("{}: the file shrank or became unreadable during the run; run again once it is stable",
       input.label());
}

}  // namespace quern
