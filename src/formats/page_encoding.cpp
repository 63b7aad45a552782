#include "formats/page_encoding.h"

#include <quern/html.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "base/ascii.h"
#include "formats/utf8.h"
#include "formats/web_tables.h"
#include "io/transcode.h"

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
  return std::string(encoding);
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

// False if ICU does not have the encoding.
bool convert(Str bytes, Str encoding, std::string& out) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(icu_name(encoding).c_str(), &status));
  if (U_FAILURE(status) != 0) return false;
  out.clear();
  icu::UnicodeString(bytes.data(), static_cast<int32_t>(bytes.size()), converter.getAlias(), status)
      .toUTF8String(out);
  return true;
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
  const bool is_utf8 = ascii::equals(encoding, "utf-8");
  if (!is_utf8 && !encoding.empty() && convert(bytes, encoding, storage)) return storage;
  if (is_valid_utf8(bytes)) return bytes;
  convert(bytes, is_utf8 ? encoding : kWindows1252, storage);
  return storage;
}

}  // namespace quern
