#include "web/url_host.h"

#include <arpa/inet.h>
#include <unicode/idna.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <format>
#include <memory>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/join.h"
#include "web/web_tables.h"

namespace quern {
namespace {

constexpr size_t kLongestHost = 1024;

std::optional<std::string> parse_ipv6(Str text) {
  std::array<uint16_t, 8> pieces{};
  if (text.contains('\0') || inet_pton(AF_INET6, std::string(text).c_str(), pieces.data()) != 1) {
    return std::nullopt;
  }
  for (uint16_t& piece : pieces) piece = ntohs(piece);
  // Not inet_ntop, which writes some addresses with dots.
  for (size_t zeros = pieces.size(); zeros > 1; --zeros) {
    const auto gap = std::ranges::search_n(pieces, static_cast<ptrdiff_t>(zeros), 0);
    if (gap.empty()) continue;
    return std::format("[{}::{}]", join(std::span(pieces.begin(), gap.begin()), ":", "{:x}"),
                       join(std::span(gap.end(), pieces.end()), ":", "{:x}"));
  }
  return std::format("[{}]", join(pieces, ":", "{:x}"));
}

// Decimal, octal or hexadecimal. A number past 32 bits is given as 2^32.
std::optional<uint64_t> parse_ipv4_number(Str text) {
  if (text.empty()) return std::nullopt;
  unsigned radix = text.starts_with('0') ? 8 : 10;
  if (text.starts_with("0x")) {
    radix = 16;
    text.remove_prefix(2);
  }
  uint64_t number = 0;
  for (const char c : text) {
    if (ascii::digit_value(c) >= radix) return std::nullopt;
    number = std::min(number * radix + ascii::digit_value(c), uint64_t{1} << 32);
  }
  return number;
}

// The last number fills the bytes that the others leave.
std::optional<std::string> parse_ipv4(Str text) {
  uint64_t address = 0;
  for (int bits_left = 32; bits_left > 0; bits_left -= 8) {
    const bool is_last = !text.contains('.');
    const int bits = is_last ? bits_left : 8;
    const auto number = parse_ipv4_number(ascii::take_until(text, '.'));
    if (!number || *number >> bits != 0) break;
    address = address << bits | *number;
    if (!is_last) continue;
    return std::format("{}.{}.{}.{}", address >> 24, address >> 16 & 255, address >> 8 & 255,
                       address & 255);
  }
  return std::nullopt;
}

bool ends_in_number(Str domain) {
  const Str last = domain.substr(domain.rfind('.') + 1);
  return !last.empty() && (std::ranges::all_of(last, ascii::is_digit) || parse_ipv4_number(last));
}

std::string percent_decoded(Str text) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%' && i + 2 < text.size() &&
        (ascii::digit_value(text[i + 1]) | ascii::digit_value(text[i + 2])) < 16) {
      bytes +=
          static_cast<char>(ascii::digit_value(text[i + 1]) << 4 | ascii::digit_value(text[i + 2]));
      i += 2;
    } else {
      bytes += text[i];
    }
  }
  return bytes;
}

// Since Unicode 16, UTS 46 maps nearly every character by NFKC_Casefold. Older versions of ICU
// refuse some of those, and turn a capital sharp s into ss.
std::string with_current_mappings(const std::string& domain) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (U_FAILURE(status) != 0) fail("cannot load ICU's case folding: {}", u_errorName(status));
  const icu::UnicodeString source = icu::UnicodeString::fromUTF8(domain);
  icu::UnicodeString mapped;
  for (int32_t i = 0; i < source.length(); i = source.moveIndex32(i, 1)) {
    const UChar32 c = source.char32At(i);
    const icu::UnicodeString original(c == U'ẞ' ? UChar32{U'ß'} : c);
    const icu::UnicodeString folded = folding->normalize(original, status);
    const bool is_exception = std::u32string_view(U"ẞßς\u200C\u200D").contains(c) ||
                              u_hasBinaryProperty(c, UCHAR_BIDI_CONTROL) != 0 ||
                              u_isdefined(c) == 0 || ublock_getCode(c) == UBLOCK_TAGS ||
                              folded.indexOf(u'.') >= 0;
    mapped += is_exception ? original : folded;
  }
  std::string result;
  return mapped.toUTF8String(result);
}

// UTS 46, with the URL standard's settings. Empty if it fails.
std::string international_to_ascii(const std::string& domain) {
  static const std::unique_ptr<const icu::IDNA> idna = [] {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<const icu::IDNA> made(icu::IDNA::createUTS46Instance(
        UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, status));
    if (U_FAILURE(status) != 0) fail("cannot load ICU's IDNA data: {}", u_errorName(status));
    return made;
  }();
  constexpr uint32_t kAllowed = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  std::string result;
  icu::StringByteSink sink(&result);
  icu::IDNAInfo info;
  UErrorCode status = U_ZERO_ERROR;
  idna->nameToASCII_UTF8(domain, sink, info, status);
  return U_FAILURE(status) != 0 || (info.getErrors() & ~kAllowed) != 0 ? "" : result;
}

constexpr auto kIsForbidden = [] {
  std::array<bool, 256> table{};
  std::fill_n(table.begin(), ' ' + 1, true);
  for (const char c : Str("#%/:<>?@[\\]^|\x7F")) table[c] = true;
  return table;
}();

}  // namespace

std::optional<std::string> parse_host(Str text) {
  if (text.size() > kLongestHost) return std::nullopt;
  if (text.starts_with('[')) {
    return text.ends_with(']') ? parse_ipv6(text.substr(1, text.size() - 2)) : std::nullopt;
  }
  std::string domain = !text.contains('%') ? std::string(text) : percent_decoded(text);
  for (char& c : domain) c = ascii::lower(c);
  if (std::ranges::any_of(domain, [](uint8_t c) { return c >= 0x80; })) {
    domain = international_to_ascii(with_current_mappings(domain));
  }
  if (domain.empty() || std::ranges::any_of(domain, [](uint8_t c) { return kIsForbidden[c]; })) {
    return std::nullopt;
  }
  const Str undotted = Str(domain).substr(0, domain.size() - (domain.ends_with('.') ? 1 : 0));
  if (ends_in_number(undotted)) return parse_ipv4(undotted);
  return domain;
}

bool has_top_level_domain(Str host) {
  const size_t dot = host.rfind('.');
  return dot != Str::npos && dot > 0 &&
         std::ranges::binary_search(kTopLevelDomains, host.substr(dot + 1), {},
                                    [](const TopLevelDomain& row) { return row.name.view(); });
}

}  // namespace quern
