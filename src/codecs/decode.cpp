#include "codecs/decode.h"

#include "base/fail.h"
#include "codecs/binary_formats.h"
#include "codecs/compression.h"
#include "codecs/decompress.h"
#include "codecs/transcode.h"

namespace quern {
namespace {

// The first bytes of a file, and what they say about the rest.
struct Head {
  std::string bytes;
  size_t text_start = 0;
  std::string encoding;

  bool is_utf8() const { return encoding.empty() || encoding == kUtf8; }
};

Head read_head(ByteStream& stream, const InputFile& input, const Decoding& decoding) {
  Head head{.bytes = std::string(kHeadSize, '\0'), .encoding = decoding.encoding};
  head.bytes.resize(stream.read(head.bytes));
  refuse_binary_format(head.bytes, input);
  if (!decoding.heed_byte_order_mark) return head;
  if (ByteOrderMark mark = find_byte_order_mark(head.bytes); mark.size > 0) {
    head.text_start = mark.size;
    head.encoding = std::move(mark.encoding);
  }
  return head;
}

void refuse_second_compression(const Head& head, const InputFile& input) {
  PeekableStream inner(head.bytes, nullptr);
  if (const Compression* compression = compression_by_content(inner)) {
    fail("{} is compressed twice, and holds {} data; decompress it once", input.label(),
         compression->name);
  }
}

}  // namespace

std::unique_ptr<ByteStream> decode(std::unique_ptr<ByteStream> stored, const InputFile& input,
                                   const Decoding& decoding) {
  auto [stream, was_compressed] = detect_and_decompress(std::move(stored), input);
  const Head head = read_head(*stream, input, decoding);
  if (was_compressed) refuse_second_compression(head, input);
  stream = stream_of(head.bytes.substr(head.text_start), std::move(stream));
  if (head.is_utf8()) return std::move(stream);
  return transcode(std::move(stream), head.encoding);
}

std::optional<size_t> start_of_plain_text(std::unique_ptr<ByteStream> stored,
                                          const InputFile& input, const Decoding& decoding) {
  if (is_compressed(input.path)) return std::nullopt;
  PeekableStream stream("", std::move(stored));
  if (compression_by_content(stream) != nullptr) return std::nullopt;
  const Head head = read_head(stream, input, decoding);
  return head.is_utf8() ? std::optional(head.text_start) : std::nullopt;
}

}  // namespace quern
