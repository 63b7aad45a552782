#include "io/decompress.h"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <strings.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

enum class Step : uint8_t { more, member_ended, damaged };

// Decodes one member of a compressed file.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  virtual ~Decoder() = default;

  // Moves the front of each span past what was used of it.
  virtual Step step(std::span<char>& in, std::span<char>& out) = 0;
};

// ISA-L, bzip2 and xz share zlib's four fields.
template <typename State, typename Call>
auto step_like_zlib(State& state, std::span<char>& in, std::span<char>& out, Call call) {
  state.next_in = reinterpret_cast<decltype(state.next_in)>(in.data());
  state.avail_in = static_cast<uint32_t>(in.size());
  state.next_out = reinterpret_cast<decltype(state.next_out)>(out.data());
  state.avail_out = static_cast<uint32_t>(std::min(out.size(), kGiB));
  const auto status = call();
  in = in.last(state.avail_in);
  out = out.subspan(reinterpret_cast<char*>(state.next_out) - out.data());
  return status;
}

class GzipDecoder : public Decoder {
 public:
  GzipDecoder() {
    isal_inflate_init(&state_);
    isal_gzip_header_init(&header_);
  }

  Step step(std::span<char>& in, std::span<char>& out) override {
    const int status = step_like_zlib(state_, in, out, [&] {
      if (state_.crc_flag == ISAL_GZIP_NO_HDR_VER) return isal_inflate(&state_);
      // isal_inflate can read the header too, but loses its place if that comes in two pieces.
      const int header_status = isal_read_gzip_header(&state_, &header_);
      if (header_status == ISAL_DECOMP_OK) state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
      return header_status;
    });
    if (status != ISAL_DECOMP_OK && status != ISAL_END_INPUT) return Step::damaged;
    return state_.block_state == ISAL_BLOCK_FINISH ? Step::member_ended : Step::more;
  }

 private:
  inflate_state state_;
  isal_gzip_header header_{};
};

class Bzip2Decoder : public Decoder {
 public:
  Bzip2Decoder() {
    if (BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&state_); }

  Step step(std::span<char>& in, std::span<char>& out) override {
    const int status = step_like_zlib(state_, in, out, [&] { return BZ2_bzDecompress(&state_); });
    if (status == BZ_STREAM_END) return Step::member_ended;
    return status == BZ_OK ? Step::more : Step::damaged;
  }

 private:
  bz_stream state_{};
};

class XzDecoder : public Decoder {
 public:
  XzDecoder() {
    if (lzma_stream_decoder(&state_, UINT64_MAX, 0) != LZMA_OK) throw std::bad_alloc();
  }
  ~XzDecoder() override { lzma_end(&state_); }

  Step step(std::span<char>& in, std::span<char>& out) override {
    const auto status =
        step_like_zlib(state_, in, out, [&] { return lzma_code(&state_, LZMA_RUN); });
    if (status == LZMA_STREAM_END) return Step::member_ended;
    return status == LZMA_OK || status == LZMA_BUF_ERROR ? Step::more : Step::damaged;
  }

 private:
  lzma_stream state_{};
};

class ZstdDecoder : public Decoder {
 public:
  ZstdDecoder() {
    if (state_ == nullptr) throw std::bad_alloc();
    // Public dumps are often made with `zstd --long=31`.
    ZSTD_DCtx_setParameter(state_, ZSTD_d_windowLogMax, 31);
  }
  ~ZstdDecoder() override { ZSTD_freeDCtx(state_); }

  Step step(std::span<char>& in, std::span<char>& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(state_, &to, &from);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_isError(status) != 0) return Step::damaged;
    return status == 0 ? Step::member_ended : Step::more;
  }

 private:
  ZSTD_DCtx* state_ = ZSTD_createDCtx();
};

struct Compression {
  std::string_view suffix;
  std::string_view name;
  std::unique_ptr<Decoder> (*make_decoder)();
};

template <typename Kind>
std::unique_ptr<Decoder> make() {
  return std::make_unique<Kind>();
}

// A .tgz is listed so that it is recognised as an archive.
constexpr std::array kCompressions{
    Compression{".gz", "gzip", make<GzipDecoder>}, Compression{".tgz", "gzip", make<GzipDecoder>},
    Compression{".bz2", "bzip2", make<Bzip2Decoder>}, Compression{".xz", "xz", make<XzDecoder>},
    Compression{".zst", "zstd", make<ZstdDecoder>}};

const Compression* compression_of(const std::string& path) {
  const auto* found = std::ranges::find_if(kCompressions, [&](const Compression& compression) {
    const size_t size = compression.suffix.size();
    return path.size() > size &&
           strcasecmp(&path[path.size() - size], compression.suffix.data()) == 0;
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
    while (!out.empty() && (member_ || start_member())) {
      const bool has_input = refill();
      const size_t room = out.size();
      const Step step = member_->step(in_, out);
      if (step == Step::damaged) {
        fail("{}: damaged, or not {} data at all; get a sound copy, or correct the suffix", path_,
             compression_.name);
      }
      if (step == Step::member_ended) {
        member_.reset();
      } else if (!has_input && out.size() == room) {
        fail("{}: the {} data is cut short; get a complete copy", path_, compression_.name);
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

}  // namespace

bool is_compressed(const std::string& path) { return compression_of(path) != nullptr; }

std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> stored,
                                       const std::string& path) {
  const Compression* compression = compression_of(path);
  if (compression == nullptr) return stored;
  return std::make_unique<DecompressedStream>(std::move(stored), path, *compression);
}

}  // namespace quern
