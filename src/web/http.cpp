#include "web/http.h"

#include <charconv>
#include <optional>

#include "base/ascii.h"
#include "codecs/decompress.h"

namespace quern {
namespace {

std::optional<std::string> join_chunks(Str body) {
  std::optional<std::string> joined;
  while (!body.empty()) {
    const Str line = ascii::take_until(body, '\n');
    const Str digits = ascii::trimmed(line.substr(0, line.find(';')));
    size_t size = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), size, 16);
    if (error != std::errc() || end != digits.end()) break;
    if (!joined) joined.emplace();
    if (size == 0) break;
    *joined += body.substr(0, size);
    body.remove_prefix(std::min(size, body.size()));
    ascii::take_until(body, '\n');
  }
  return joined;
}

}  // namespace

size_t header_size(Str message) {
  for (size_t at = 0; (at = message.find('\n', at)) != Str::npos;) {
    const Str rest = message.substr(++at);
    if (rest.starts_with("\r\n")) return at + 2;
    if (rest.starts_with('\n')) return at + 1;
  }
  return Str::npos;
}

Str final_response(Str response) {
  for (;;) {
    Str rest = response;
    Str status = ascii::take_until(rest, '\n');
    ascii::take_until(status, ' ');
    if (!ascii::trimmed(status).starts_with('1')) return response;
    const size_t next = response.find_first_not_of("\r\n", header_size(response));
    if (next == Str::npos || !response.substr(next).starts_with("HTTP/")) return response;
    response.remove_prefix(next);
  }
}

Str header_field(Str header, Str name) {
  while (!header.empty()) {
    Str line = ascii::take_until(header, '\n');
    if (!ascii::equals(ascii::take_until(line, ':'), name)) continue;
    const char* end = line.end();
    while (header.starts_with(' ') || header.starts_with('\t')) {  // the value goes on
      end = ascii::take_until(header, '\n').end();
    }
    return ascii::trimmed({line.begin(), end});
  }
  return {};
}

bool is_media_type(Str content_type, Str type) {
  return ascii::equals(content_type.substr(0, content_type.find_first_of(";, \t")), type);
}

Str decode_body(Str header, Str body, size_t limit, std::string& storage) {
  constexpr int kMostCodings = 4;  // each takes a pass over the body
  int codings = 0;
  for (const Str field : {"transfer-encoding", "content-encoding"}) {
    for (Str list = header_field(header, field); !list.empty() && codings++ < kMostCodings;) {
      const size_t last = list.rfind(',') + 1;
      const std::string coding = ascii::lowered(ascii::trimmed(list.substr(last)));
      list = list.substr(0, last > 0 ? last - 1 : 0);
      auto decoded =
          coding == "chunked" ? join_chunks(body) : decompress_body(body, coding, limit + 1);
      if (decoded) body = storage = std::move(*decoded);
      if (body.size() > limit) return body;
    }
  }
  return body;
}

}  // namespace quern
