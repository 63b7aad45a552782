#include "codecs/decoders.h"

#include <brotli/decode.h>
#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lz4frame.h>
#include <lzma.h>
#define ZSTD_STATIC_LINKING_ONLY  // for an allocator of our own
#include <zstd.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <string>
#include <utility>

#include "base/byte_order.h"
#include "base/units.h"
#include "runtime/window_pool.h"

namespace quern {
namespace {

// ISA-L, bzip2 and xz share zlib's four fields.
template <typename State, typename Call>
auto step_like_zlib(State& state, std::span<char>& in, std::span<char>& out, Call call) {
  state.next_in = reinterpret_cast<decltype(state.next_in)>(in.data());
  state.avail_in = static_cast<uint32_t>(in.size());
  state.next_out = reinterpret_cast<decltype(state.next_out)>(out.data());
  state.avail_out = static_cast<uint32_t>(std::min(out.size(), kGiB));
  const auto status = call();
  in = in.last(std::min<size_t>(state.avail_in, in.size()));  // ISA-L garbles it on an error
  out = out.subspan(reinterpret_cast<char*>(state.next_out) - out.data());
  return status;
}

class DeflateDecoder : public Decoder {
 public:
  explicit DeflateDecoder(uint32_t wrapper) {
    isal_inflate_init(&state_);
    state_.crc_flag = wrapper;
  }

  Step step(std::span<char>& in, std::span<char>& out) override {
    const int status = step_like_zlib(state_, in, out, [&] { return inflate(state_); });
    if (status != ISAL_DECOMP_OK && status != ISAL_END_INPUT) return Step::damaged;
    return state_.block_state == ISAL_BLOCK_FINISH ? Step::member_ended : Step::more;
  }

 private:
  virtual int inflate(inflate_state& state) { return isal_inflate(&state); }

  inflate_state state_{};  // damaged data can reach parts that ISA-L leaves unset
};

// isal_inflate can read the header too, but loses its place if that comes in two pieces.
class GzipDecoder : public DeflateDecoder {
 public:
  GzipDecoder() : DeflateDecoder(ISAL_DEFLATE) { isal_gzip_header_init(&header_); }

 private:
  int inflate(inflate_state& state) override {
    if (state.crc_flag == ISAL_GZIP_NO_HDR_VER) return isal_inflate(&state);
    const int status = isal_read_gzip_header(&state, &header_);
    if (status == ISAL_DECOMP_OK) state.crc_flag = ISAL_GZIP_NO_HDR_VER;
    return status;
  }

  isal_gzip_header header_{};
};

class Bzip2Decoder : public Decoder {
 public:
  Bzip2Decoder() {
    state_.opaque = this;
    state_.bzalloc = [](void* self, int count, int size) {
      return allocate(self, static_cast<size_t>(count) * size);
    };
    state_.bzfree = release;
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
    state_.allocator = &allocator_;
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
  lzma_allocator allocator_{
      [](void* self, size_t count, size_t size) { return allocate(self, count * size); }, release,
      this};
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
    const bool is_kept = keep_if_dictionary({in.data(), from.pos});
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_isError(status) != 0 || !is_kept) return Step::damaged;
    if (status != 0) return Step::more;
    return load_if_dictionary(std::exchange(frame_, {})) ? Step::member_ended : Step::damaged;
  }

  bool reads_on() const override { return true; }

 private:
  // To the library it is a frame to skip: a magic and a size, then the dictionary.
  static constexpr std::string_view kDictionaryFrame = "\x5D\x2A\x4D\x18";
  static constexpr size_t kLargestDictionary = 16 * kMiB;  // the format asks for 8 MiB

  // Takes the next bytes of the frame. False if there are too many.
  bool keep_if_dictionary(std::string_view bytes) {
    const size_t of_magic =
        kDictionaryFrame.size() - std::min(frame_.size(), kDictionaryFrame.size());
    frame_ += bytes.substr(0, of_magic);
    if (frame_.starts_with(kDictionaryFrame)) {
      frame_ += bytes.substr(std::min(of_magic, bytes.size()));
    }
    return frame_.size() <= kLargestDictionary;
  }

  // False if it is damaged.
  bool load_if_dictionary(std::string_view frame) {
    if (!frame.starts_with(kDictionaryFrame)) return true;
    std::string_view bytes = frame.substr(ZSTD_SKIPPABLEHEADERSIZE);
    std::string unpacked;
    if (little_endian_32(bytes) == ZSTD_MAGICNUMBER) {
      unpacked.resize(std::min<size_t>(ZSTD_getFrameContentSize(bytes.data(), bytes.size()),
                                       kLargestDictionary));
      const size_t size =
          ZSTD_decompress(unpacked.data(), unpacked.size(), bytes.data(), bytes.size());
      if (ZSTD_isError(size) != 0) return false;
      bytes = {unpacked.data(), size};
    }
    if (little_endian_32(bytes) != ZSTD_MAGIC_DICTIONARY) return true;  // another use of the magic
    dictionary_.reset(ZSTD_createDDict(bytes.data(), bytes.size()));
    return dictionary_ && ZSTD_isError(ZSTD_DCtx_refDDict(state_, dictionary_.get())) == 0;
  }

  ZSTD_DCtx* state_ = ZSTD_createDCtx_advanced({allocate, release, this});
  std::string frame_;  // so far; only its magic, unless it holds a dictionary
  std::unique_ptr<ZSTD_DDict, size_t (*)(ZSTD_DDict*)> dictionary_{nullptr, ZSTD_freeDDict};
};

class Lz4Decoder : public Decoder {
 public:
  Lz4Decoder() {
    if (LZ4F_isError(LZ4F_createDecompressionContext(&state_, LZ4F_VERSION)) != 0) {
      throw std::bad_alloc();
    }
  }
  ~Lz4Decoder() override { LZ4F_freeDecompressionContext(state_); }

  Step step(std::span<char>& in, std::span<char>& out) override {
    size_t taken = in.size();
    size_t given = out.size();
    const size_t status = LZ4F_decompress(state_, out.data(), &given, in.data(), &taken, nullptr);
    if (LZ4F_isError(status) != 0) return Step::damaged;
    in = in.subspan(taken);
    out = out.subspan(given);
    return status == 0 ? Step::member_ended : Step::more;
  }

  bool reads_on() const override { return true; }

 private:
  LZ4F_dctx* state_ = nullptr;
};

class BrotliDecoder : public Decoder {
 public:
  BrotliDecoder() {
    if (state_ == nullptr) throw std::bad_alloc();
  }
  ~BrotliDecoder() override { BrotliDecoderDestroyInstance(state_); }

  Step step(std::span<char>& in, std::span<char>& out) override {
    size_t in_left = in.size();
    size_t out_left = out.size();
    const auto* from = reinterpret_cast<const uint8_t*>(in.data());
    auto* to = reinterpret_cast<uint8_t*>(out.data());
    const auto status =
        BrotliDecoderDecompressStream(state_, &in_left, &from, &out_left, &to, nullptr);
    in = in.last(in_left);
    out = out.last(out_left);
    if (status == BROTLI_DECODER_RESULT_ERROR) return Step::damaged;
    return status == BROTLI_DECODER_RESULT_SUCCESS ? Step::member_ended : Step::more;
  }

 private:
  BrotliDecoderState* state_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

}  // namespace

void* Decoder::allocate(void* decoder, size_t size) noexcept {
  if (size < kMiB) return std::malloc(size);
  Decoder& self = *static_cast<Decoder*>(decoder);
  char* window = nullptr;
  try {
    window = window_pool().take(size);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it cannot pass through C
  }
  if (window == nullptr) self.refused_window_ = size;
  self.window_ = {window, window == nullptr ? 0 : size};
  return window;
}

void Decoder::release(void* decoder, void* memory) noexcept {
  std::span<char>& window = static_cast<Decoder*>(decoder)->window_;
  if (memory != nullptr && memory == window.data()) {
    window_pool().give_back(window.data(), window.size());
    window = {};
  } else {
    std::free(memory);
  }
}

std::unique_ptr<Decoder> make_gzip_decoder() { return std::make_unique<GzipDecoder>(); }
std::unique_ptr<Decoder> make_zlib_decoder() { return std::make_unique<DeflateDecoder>(ISAL_ZLIB); }
std::unique_ptr<Decoder> make_deflate_decoder() {
  return std::make_unique<DeflateDecoder>(ISAL_DEFLATE);
}
std::unique_ptr<Decoder> make_bzip2_member_decoder() { return std::make_unique<Bzip2Decoder>(); }
std::unique_ptr<Decoder> make_xz_decoder() { return std::make_unique<XzDecoder>(); }
std::unique_ptr<Decoder> make_zstd_decoder() { return std::make_unique<ZstdDecoder>(); }
std::unique_ptr<Decoder> make_lz4_decoder() { return std::make_unique<Lz4Decoder>(); }
std::unique_ptr<Decoder> make_brotli_decoder() { return std::make_unique<BrotliDecoder>(); }

}  // namespace quern
