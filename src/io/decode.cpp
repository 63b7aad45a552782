#include "io/decode.h"

#include <algorithm>

#include "base/fail.h"
#include "io/decompress.h"
#include "io/transcode.h"

namespace quern {
namespace {

using namespace std::string_view_literals;

// The first bytes of a file, and what they say about the rest.
struct Head {
  std::string bytes;
  size_t text_start = 0;
  std::string encoding;

  bool is_utf8() const { return encoding.empty() || encoding == kUtf8; }
};

Head read_head(ByteStream& stream, const InputFile& input, const Decoding& decoding) {
  Head head{.bytes = std::string(512, '\0'), .encoding = decoding.encoding};
  head.bytes.resize(stream.read(head.bytes));
  refuse_archive(head.bytes, input);
  if (!decoding.heed_byte_order_mark) return head;
  if (ByteOrderMark mark = find_byte_order_mark(head.bytes); mark.size > 0) {
    head.text_start = mark.size;
    head.encoding = std::move(mark.encoding);
  }
  return head;
}

}  // namespace

void refuse_archive(std::string_view head, const InputFile& input) {
  constexpr size_t kTarMagicOffset = 257;
  const std::string_view magic = head.substr(std::min(head.size(), kTarMagicOffset));
  if (magic.starts_with("ustar\0"sv) || magic.starts_with("ustar  \0"sv)) {
    fail("{} is a tar archive; unpack it with `tar xf` and give the folder", input.label());
  }
  if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6")) {
    fail("{} is a zip archive; unpack it with `unzip` and give the folder", input.label());
  }
}

std::unique_ptr<ByteStream> decode(std::unique_ptr<ByteStream> stored, const InputFile& input,
                                   const Decoding& decoding) {
  auto stream = decompress(std::move(stored), input.path);
  const Head head = read_head(*stream, input, decoding);
  stream = stream_of(head.bytes.substr(head.text_start), std::move(stream));
  if (head.is_utf8()) return stream;
  return transcode(std::move(stream), head.encoding);
}

std::optional<size_t> start_of_plain_text(ByteStream& stored, const InputFile& input,
                                          const Decoding& decoding) {
  if (is_compressed(input.path)) return std::nullopt;
  const Head head = read_head(stored, input, decoding);
  return head.is_utf8() ? std::optional(head.text_start) : std::nullopt;
}

}  // namespace quern
