#include "web/page_encoding.h"

#include <quern/html.h>

#include <ranges>

#include "base/ascii.h"
#include "codecs/transcode.h"
#include "text/utf8.h"
#include "web/html_references.h"
#include "web/web_tables.h"

namespace quern {
namespace {

constexpr Str kWindows1252 = "windows-1252";
constexpr size_t kPrescanSize = 1024;

Str encoding_labelled(Str label) {
  const std::string key = ascii::lowered(ascii::trimmed(label));
  const auto* row = std::ranges::lower_bound(kEncodingLabels, Str(key), {},
                                             [](const auto& entry) { return entry.label.view(); });
  return row != kEncodingLabels.end() && row->label.view() == key ? row->encoding.view() : "";
}

// On the web, these names mean a larger character set than they do in ICU.
std::string icu_name(Str encoding) {
  if (encoding == "big5") return "big5-hkscs";
  if (encoding == "euc-kr") return "windows-949";
  if (encoding == "gbk") return "gb18030";
  // Its upper half is private-use characters, so only ASCII is text.
  if (encoding == "x-user-defined") return "us-ascii";
  return std::string(encoding);
}

// On the web, KOI8-U has the Belarusian short U in place of two box drawings.
std::string with_short_u(Str text) {
  const auto replace = [](Str from, Str to) {
    return std::views::split(from) | std::views::join_with(to) | std::ranges::to<std::string>();
  };
  return text | replace("╝", "ў") | replace("╬", "Ў");
}

Str encoding_of_tag(HtmlTokenizer& meta) {
  Str encoding = encoding_labelled(meta.attribute("charset").value_or(""));
  if (encoding.empty() &&
      ascii::equals(meta.attribute("http-equiv").value_or(""), "content-type")) {
    encoding = encoding_of_content_type(meta.attribute("content").value_or(""));
  }
  if (encoding.starts_with("utf-16")) return "utf-8";  // or the tag could not have been read
  return encoding == "x-user-defined" ? kWindows1252 : encoding;
}

Str first_declared(HtmlTokenizer&& html) {
  for (; html.next(); html.skip_raw_text()) {
    if (!html.is_start_tag("meta")) continue;
    if (const Str encoding = encoding_of_tag(html); !encoding.empty()) return encoding;
  }
  return {};
}

}  // namespace

Str encoding_of_content_type(Str content_type) {
  constexpr Str kKey = "charset";
  const std::string lowered = ascii::lowered(ascii::trimmed(content_type));
  Str rest = lowered;
  do {
    const size_t key = rest.find(kKey);
    if (key == Str::npos) return {};
    rest = ascii::trimmed(rest.substr(key + kKey.size()));
  } while (!rest.starts_with('='));
  rest = ascii::trimmed(rest.substr(1));
  if (!rest.starts_with('"') && !rest.starts_with('\'')) {
    return encoding_labelled(rest.substr(0, rest.find_first_of("; \t\n\f\r")));
  }
  const size_t close = rest.find(rest.front(), 1);
  return close == Str::npos ? "" : encoding_labelled(rest.substr(1, close - 1));
}

Str encoding_of_meta(Str html) {
  const Str parsed = first_declared(HtmlTokenizer(html));
  if (!parsed.empty()) return parsed;
  // The standard's first guess, which a real element overrules, also looks inside scripts.
  return first_declared({html.substr(0, kPrescanSize), HtmlTokenizer::State::data, ""});
}

Str decode_page(Str bytes, Str given, std::string& storage) {
  const ByteOrderMark mark = find_byte_order_mark(bytes.substr(0, 4));
  bytes.remove_prefix(mark.size);
  Str encoding = mark.size > 0 ? mark.encoding : given;
  if (encoding.empty()) encoding = encoding_of_meta(bytes);
  if (encoding == "replacement") return kReplacementCharacter;
  const bool may_be_utf8 = encoding.empty() || ascii::equals(encoding, "utf-8");
  if (may_be_utf8 && is_valid_utf8(bytes)) return bytes;
  storage = to_utf8(bytes, icu_name(encoding.empty() ? kWindows1252 : encoding));
  if (encoding == "koi8-u") storage = with_short_u(storage);
  return storage;
}

}  // namespace quern
