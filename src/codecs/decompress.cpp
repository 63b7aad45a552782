#include "codecs/decompress.h"

#include <algorithm>
#include <array>
#include <format>

#include "base/fail.h"
#include "base/units.h"
#include "codecs/compression.h"
#include "runtime/window_pool.h"

namespace quern {
namespace {

class DecompressedStream : public ByteStream {
 public:
  DecompressedStream(std::unique_ptr<ByteStream> stored, std::string path,
                     const Compression& compression)
      : stored_(std::move(stored)),
        path_(std::move(path)),
        compression_(compression),
        member_(compression.make_decoder()) {}

  size_t read(std::span<char> buffer) override {
    std::span<char> out = buffer;
    const auto fail_here = [&](std::format_string<const std::string_view&> cause) {
      throw DamagedData(path_, std::format(cause, compression_.name), buffer.size() - out.size());
    };
    while (!out.empty() && (is_in_member_ || start_member())) {
      const bool has_input = refill();
      const size_t room = out.size();
      const Step step = member_->step(in_, out);
      if (const size_t window = member_->refused_window(); window > 0) {
        fail("{}: the way it was compressed needs {} to undo; give --memory {}M or more", path_,
             format_size(window), budget_for_window(window) / kMiB + 1);
      }
      if (step == Step::damaged) {
        fail_here("damaged, or not {} data at all; get a sound copy, or correct the suffix");
      }
      if (step == Step::member_ended) {
        is_in_member_ = false;
      } else if (!has_input && out.size() == room) {
        fail_here("the {} data is cut short; get a complete copy");
      }
    }
    return buffer.size() - out.size();
  }

 private:
  bool refill() {
    if (in_.empty()) in_ = std::span(storage_).first(stored_->read(storage_));
    return !in_.empty();
  }

  // False at the end, where the decoder gives its window back.
  bool start_member() {
    while (refill() && kMemberPadding.contains(in_.front())) in_ = in_.subspan(1);
    is_in_member_ = !in_.empty();
    if (member_ && !(is_in_member_ && member_->reads_on())) member_.reset();
    if (is_in_member_ && !member_) member_ = compression_.make_decoder();
    return is_in_member_;
  }

  std::unique_ptr<ByteStream> stored_;
  std::string path_;
  const Compression& compression_;
  std::unique_ptr<Decoder> member_;
  bool is_in_member_ = true;
  std::array<char, 128 * kKiB> storage_;
  std::span<char> in_;
};

// Text that is not compressed can pass for deflate or Brotli for a while, so what precedes damage
// counts only in a format that has a signature.
std::optional<std::string> decode_member(Decoder& decoder, bool has_signature,
                                         std::string_view data, size_t limit) {
  std::span<char> in(const_cast<char*>(data.data()), data.size());  // the libraries only read it
  std::string decoded;
  Step step = Step::more;
  size_t size = 0;
  while (step == Step::more && size < limit) {
    if (size == decoded.size()) decoded.resize(std::min(2 * size + 4 * data.size() + kKiB, limit));
    std::span<char> out = std::span(decoded).subspan(size);
    const size_t left = in.size() + out.size();
    step = decoder.step(in, out);
    size = decoded.size() - out.size();
    if (in.size() + out.size() == left) break;
  }
  if (size == 0 || (step == Step::damaged && !has_signature)) return std::nullopt;
  decoded.resize(size);
  return decoded;
}

}  // namespace

std::optional<std::string> decompress_body(std::string_view body, std::string_view coding,
                                           size_t limit) {
  if (coding == "gzip" || coding == "x-gzip")
    return decode_member(*make_gzip_decoder(), true, body, limit);
  if (coding == "zstd") return decode_member(*make_zstd_decoder(), true, body, limit);
  if (coding == "br") return decode_member(*make_brotli_decoder(), false, body, limit);
  if (coding != "deflate") return std::nullopt;
  // Servers send it both with and without the zlib wrapper that HTTP asks for.
  auto wrapped = decode_member(*make_zlib_decoder(), true, body, limit);
  return wrapped ? std::move(wrapped) : decode_member(*make_deflate_decoder(), false, body, limit);
}

bool is_compressed(std::string_view path) { return compression_by_suffix(path) != nullptr; }

bool needs_window(std::string_view path) {
  const Compression* compression = compression_by_suffix(path);
  return compression != nullptr && compression->has_window;
}

std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> stored,
                                       const std::string& path) {
  const Compression* compression = compression_by_suffix(path);
  if (compression == nullptr) return stored;
  return std::make_unique<DecompressedStream>(std::move(stored), path, *compression);
}

Decompressed detect_and_decompress(std::unique_ptr<ByteStream> stored, const InputFile& input) {
  auto stream = std::make_unique<PeekableStream>("", std::move(stored));
  const Compression* compression = compression_of(*stream, input.path);
  if (compression == nullptr) return {std::move(stream), false};
  return {std::make_unique<DecompressedStream>(std::move(stream), input.label(), *compression),
          true};
}

}  // namespace quern
