#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

// The compression libraries, behind one interface.

namespace quern {

enum class Step : uint8_t { more, member_ended, damaged };

// What may follow a member: zeros that fill a block, or a line end that `echo` or an editor added.
inline constexpr std::string_view kMemberPadding{"\0\r\n", 3};

// Decodes one member of a compressed file.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  virtual ~Decoder() = default;

  // Moves the front of each span past what was used of it.
  virtual Step step(std::span<char>& in, std::span<char>& out) = 0;

  // Whether it goes on to the next member. If not, that takes a new decoder.
  virtual bool reads_on() const { return false; }

  // If a step failed only because the window pool is too small, the size that was wanted. Else 0.
  size_t refused_window() const { return refused_window_; }

 protected:
  // For the libraries. A decoder has one large block at a time, which comes from the window pool.
  static void* allocate(void* decoder, size_t size) noexcept;
  static void release(void* decoder, void* memory) noexcept;

 private:
  std::span<char> window_;
  size_t refused_window_ = 0;
};

std::unique_ptr<Decoder> make_gzip_decoder();
std::unique_ptr<Decoder> make_zlib_decoder();
std::unique_ptr<Decoder> make_deflate_decoder();
std::unique_ptr<Decoder> make_bzip2_member_decoder();
// Reads all members as one, on several threads. Empty input tells it of the end.
std::unique_ptr<Decoder> make_bzip2_decoder();
std::unique_ptr<Decoder> make_xz_decoder();
// Heeds the dictionary frame of a .warc.zst file.
std::unique_ptr<Decoder> make_zstd_decoder();
std::unique_ptr<Decoder> make_lz4_decoder();
std::unique_ptr<Decoder> make_brotli_decoder();

}  // namespace quern
