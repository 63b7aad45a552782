#include "io/decompress.h"

#include <algorithm>
#include <array>
#include <format>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/units.h"
#include "base/window_pool.h"
#include "io/decoders.h"

namespace quern {
namespace {

struct Compression {
  std::string_view suffix;
  std::string_view name;
  std::unique_ptr<Decoder> (*make_decoder)();
  bool has_window = false;
};

// A .tgz is listed so that it is recognised as an archive.
constexpr std::array kCompressions{Compression{".gz", "gzip", make_gzip_decoder},
                                   Compression{".tgz", "gzip", make_gzip_decoder},
                                   Compression{".bz2", "bzip2", make_bzip2_decoder, true},
                                   Compression{".xz", "xz", make_xz_decoder, true},
                                   Compression{".zst", "zstd", make_zstd_decoder, true},
                                   Compression{".deflate", "zlib", make_zlib_decoder}};

const Compression* compression_of(std::string_view path) {
  const auto* found = std::ranges::find_if(kCompressions, [&](const Compression& compression) {
    return path.size() > compression.suffix.size() && ascii::ends_with(path, compression.suffix);
  });
  return found == kCompressions.end() ? nullptr : found;
}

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
    const auto fail_here = [&](std::format_string<const Str&> cause) {
      throw DamagedData(path_, std::format(cause, compression_.name), buffer.size() - out.size());
    };
    while (!out.empty() && (member_ || start_member())) {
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
        member_.reset();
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

  // Zero bytes may pad a member to a block size.
  bool start_member() {
    while (refill() && in_.front() == '\0') in_ = in_.subspan(1);
    if (!in_.empty()) member_ = compression_.make_decoder();
    return !in_.empty();
  }

  std::unique_ptr<ByteStream> stored_;
  std::string path_;
  const Compression& compression_;
  std::unique_ptr<Decoder> member_;  // null between members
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

bool is_compressed(std::string_view path) { return compression_of(path) != nullptr; }

bool needs_window(std::string_view path) {
  const Compression* compression = compression_of(path);
  return compression != nullptr && compression->has_window;
}

std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> stored,
                                       const std::string& path) {
  const Compression* compression = compression_of(path);
  if (compression == nullptr) return stored;
  return std::make_unique<DecompressedStream>(std::move(stored), path, *compression);
}

}  // namespace quern
