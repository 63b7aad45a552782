#include "formats/unicode_words.h"

#include <quern/detail/bytes.h>
#include <quern/words.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utf8.h>

#include <array>
#include <atomic>

#include "base/fail.h"

// ICU's UTF-8 macros mix integer types.
#pragma GCC diagnostic ignored "-Wconversion"

namespace quern {
namespace {

constexpr UChar32 kSoftHyphen = 0xAD;
constexpr Str kSoftHyphenBytes = "\xC2\xAD";

// What the word rule needs to know of a character. The low 32 bits hold its final form in UTF-8,
// the next 8 the size of that, and these flags follow.
using Traits = uint64_t;
constexpr Traits kKnown = Traits{1} << 40;
constexpr Traits kInWord = Traits{1} << 41;
constexpr Traits kOrderedMark = Traits{1} << 42;  // NFC may reorder two of these in a row
constexpr Traits kNeedsIcu = kOrderedMark << 1;   // its form depends on its neighbours

[[gnu::noinline]] Traits ask_icu(UChar32 c, bool lower) {
  constexpr UChar32 kCapitalIWithDot = 0x130;
  constexpr UChar32 kCapitalSigma = 0x3A3;
  if ((U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) == 0 && c != kSoftHyphen) return kKnown;
  const UChar32 form = lower ? u_tolower(c) : c;
  std::array<char, U8_MAX_LENGTH> bytes{};
  Traits size = 0;
  U8_APPEND_UNSAFE(bytes, size, form);  // NOLINT(bugprone-*)
  const bool needs_icu = u_getIntPropertyValue(form, UCHAR_NFC_QUICK_CHECK) != UNORM_YES ||
                         c == kSoftHyphen ||
                         (lower && (c == kCapitalIWithDot || c == kCapitalSigma));
  return detail::load<uint32_t>(bytes.data()) | size << 32 | kKnown | kInWord |
         (u_getCombiningClass(c) != 0 ? kOrderedMark : 0) | (needs_icu ? kNeedsIcu : 0);
}

// Filled as characters are met: a text uses few of them, and start-up stays free.
template <bool kLower>
Traits traits_of(UChar32 c) {
  static std::array<std::atomic<Traits>, 0x10000> cache;
  if (static_cast<size_t>(c) >= cache.size()) [[unlikely]] {
    return c < 0 ? kKnown : ask_icu(c, kLower);
  }
  Traits traits = cache[c].load(std::memory_order_relaxed);
  if (traits == 0) [[unlikely]] {
    traits = ask_icu(c, kLower);
    cache[c].store(traits, std::memory_order_relaxed);
  }
  return traits;
}

// Negative for bytes that are not UTF-8.
[[gnu::noinline]] UChar32 take_any_character(const char*& in, const char* end) {
  ptrdiff_t size = 0;
  UChar32 c = 0;
  U8_NEXT(in, size, end - in, c);  // NOLINT(bugprone-*)
  in += size;
  return c;
}

// Most alphabets take one or two bytes.
[[gnu::always_inline]] inline UChar32 take_code_point(const char*& in, const char* end) {
  const auto lead = static_cast<uint8_t>(in[0]);
  if (U8_IS_SINGLE(lead)) return *in++;
  if (lead >= 0xC2 && lead < 0xE0 && end - in >= 2 && U8_IS_TRAIL(in[1])) {
    in += 2;
    return (lead & 0x1F) << 6 | (in[-1] & 0x3F);
  }
  const char* rest = in;
  const UChar32 c = take_any_character(rest, end);
  in = rest;
  return c;
}

std::string convert_with_icu(Str written, bool lower) {
  std::string word;
  for (size_t hyphen = 0; (hyphen = written.find(kSoftHyphenBytes)) != Str::npos;) {
    word += written.substr(0, hyphen);
    written.remove_prefix(hyphen + kSoftHyphenBytes.size());
  }
  word += written;

  UErrorCode status = U_ZERO_ERROR;
  icu::StringByteSink<std::string> sink(&word);
  if (lower) icu::CaseMap::utf8ToLower("", 0, std::exchange(word, {}), sink, nullptr, status);
  static const icu::Normalizer2* const nfc = icu::Normalizer2::getNFCInstance(status);
  if (nfc == nullptr) fail("cannot load ICU's tables for NFC");
  nfc->normalizeUTF8(0, std::exchange(word, {}), sink, nullptr, status);
  if (U_FAILURE(status) != 0) fail("cannot normalise a word: {}", u_errorName(status));
  return word;
}

template <bool kLower>
uint32_t* append_words(Str stretch, ByteLog& text, uint32_t* bounds) {
  const char* const end = stretch.end();
  for (const char* in = stretch.begin(); in != end;) {
    // In lower case, a character takes at most half as many bytes again.
    char* out = text.reserve(2 * (end - in));
    const char* const word = in;
    const char* word_end = in;
    Traits seen = 0;
    for (Traits before = 0; in != end;) {
      const Traits traits = traits_of<kLower>(take_code_point(in, end));
      if ((traits & kInWord) == 0) break;
      std::memcpy(out, &traits, U8_MAX_LENGTH);
      out += static_cast<uint8_t>(traits >> 32);
      seen |= traits | (traits & std::exchange(before, traits) & kOrderedMark) << 1;
      word_end = in;
    }
    if ((seen & kNeedsIcu) != 0) {
      const std::string converted = convert_with_icu(Str(word, word_end), kLower);
      out = detail::put_bytes(text.reserve(converted.size()), converted);
    }
    if (out == text.data() + text.size()) continue;
    *bounds++ = static_cast<uint32_t>(text.size());
    text.set_end(out);
    *bounds++ = static_cast<uint32_t>(text.size());
  }
  return bounds;
}

}  // namespace

uint32_t* append_unicode_words(Str stretch, bool lower, ByteLog& out, uint32_t* bounds) {
  return lower ? append_words<true>(stretch, out, bounds)
               : append_words<false>(stretch, out, bounds);
}

bool starts_with_separator(Str text) {
  const char* in = text.data();
  const UChar32 c = take_code_point(in, text.end());
  return c >= 0 && (traits_of<true>(c) & kInWord) == 0;
}

bool is_letter(Str character) {
  const char* in = character.data();
  return u_isalpha(take_code_point(in, character.end())) != 0;
}

}  // namespace quern
