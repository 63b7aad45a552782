#include "codecs/compress.h"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <new>

#include "base/fail.h"
#include "base/units.h"

namespace quern {
namespace {

class Uncompressed : public Compressor {
 public:
  explicit Uncompressed(Output output) : output_(std::move(output)) {}

  void write(std::string_view bytes) override { output_(bytes); }
  void finish() override {}

 private:
  Output output_;
};

// For a library whose state has zlib's four fields.
template <typename State>
class LikeZlib : public Compressor {
 public:
  explicit LikeZlib(Output output) : output_(std::move(output)) {}

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const std::string_view piece = bytes.substr(0, kGiB);
      state_.next_in = reinterpret_cast<decltype(state_.next_in)>(const_cast<char*>(piece.data()));
      state_.avail_in = static_cast<uint32_t>(piece.size());
      while (state_.avail_in > 0) step(false);
      bytes.remove_prefix(piece.size());
    }
  }

  void finish() override {
    while (!step(true)) continue;
  }

 protected:
  // True once the stream has ended.
  virtual bool compress(State& state, bool is_last) = 0;
  State& state() { return state_; }

 private:
  bool step(bool is_last) {
    state_.next_out = reinterpret_cast<decltype(state_.next_out)>(room_.data());
    state_.avail_out = static_cast<uint32_t>(room_.size());
    const bool has_ended = compress(state_, is_last);
    output_({room_.data(), room_.size() - state_.avail_out});
    return has_ended;
  }

  Output output_;
  State state_{};
  std::array<char, 128 * kKiB> room_;
};

class Deflater : public LikeZlib<isal_zstream> {
 public:
  Deflater(Output output, uint16_t wrapper) : LikeZlib(std::move(output)) {
    isal_deflate_init(&state());
    state().gzip_flag = wrapper;
    state().level = 2;
    state().level_buf = tables_.data();
    state().level_buf_size = static_cast<uint32_t>(tables_.size());
  }

 private:
  bool compress(isal_zstream& stream, bool is_last) override {
    stream.end_of_stream = is_last ? 1 : 0;
    if (isal_deflate(&stream) != COMP_OK) fail("cannot compress the output");
    return stream.internal_state.state == ZSTATE_END;
  }

  std::array<uint8_t, ISAL_DEF_LVL2_DEFAULT> tables_{};
};

class Bzipper : public LikeZlib<bz_stream> {
 public:
  explicit Bzipper(Output output) : LikeZlib(std::move(output)) {
    if (BZ2_bzCompressInit(&state(), 9, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  Bzipper(const Bzipper&) = delete;
  ~Bzipper() override { BZ2_bzCompressEnd(&state()); }

 private:
  bool compress(bz_stream& stream, bool is_last) override {
    const int status = BZ2_bzCompress(&stream, is_last ? BZ_FINISH : BZ_RUN);
    if (status < 0) fail("cannot compress the output");
    return status == BZ_STREAM_END;
  }
};

}  // namespace

std::string_view suffix_of(OutputCodec codec) {
  return std::array{"", ".gz", ".deflate", ".bz2"}[static_cast<size_t>(codec)];
}

std::unique_ptr<Compressor> make_compressor(OutputCodec codec, Compressor::Output output) {
  if (codec == OutputCodec::none) return std::make_unique<Uncompressed>(std::move(output));
  if (codec == OutputCodec::bzip2) return std::make_unique<Bzipper>(std::move(output));
  const uint16_t wrapper = codec == OutputCodec::gzip ? IGZIP_GZIP : IGZIP_ZLIB;
  return std::make_unique<Deflater>(std::move(output), wrapper);
}

}  // namespace quern
