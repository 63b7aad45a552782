#include <quern/detail/codec.h>

#include "base/fail.h"

namespace quern::detail {
namespace {

// A string inside a key ends at a zero byte. Its own bytes 0 and 1 become 1 1 and 1 2, which keeps
// the order.
constexpr char kEscape = 1;

}  // namespace

char* put_terminated(char* out, Str text) {
  for (const char byte : text) {
    if (static_cast<uint8_t>(byte) <= kEscape) [[unlikely]] {
      *out++ = kEscape;
      *out++ = static_cast<char>(byte + 1);
    } else {
      *out++ = byte;
    }
  }
  *out = 0;
  return out + 1;
}

Str take_terminated(Reader& reader) {
  const Str rest(reader.in, reader.end);
  const Str stored = rest.substr(0, rest.find(static_cast<char>(reader.flip)));
  reader.in += stored.size() + 1;
  if (reader.flip == 0 && !stored.contains(kEscape)) return stored;

  std::string& text = reader.scratch->emplace_front();
  const auto byte_at = [&](size_t i) { return static_cast<char>(stored[i] ^ reader.flip); };
  for (size_t i = 0; i < stored.size(); ++i) {
    text += byte_at(i) == kEscape ? static_cast<char>(byte_at(++i) - 1) : byte_at(i);
  }
  return text;
}

void fail_sum_overflow() { fail("a sum does not fit its type; use a wider one, such as int64_t"); }

}  // namespace quern::detail
