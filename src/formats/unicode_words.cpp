#include "formats/unicode_words.h"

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

namespace quern {
namespace {

constexpr UChar32 kSoftHyphen = 0xAD;
constexpr std::string_view kSoftHyphenBytes = "\xC2\xAD";

// What the word rule needs to know of a character, packed into 32 bits.
struct Traits {
  uint32_t lower : 21;
  uint32_t known : 1;
  uint32_t in_word : 1;
  uint32_t is_ordered_mark : 1;  // NFC may reorder two of these in a row
  uint32_t needs_icu : 1;        // NFC may change it, or it is dropped
  uint32_t lower_needs_icu : 1;  // the same for its lower case, or that depends on context
};

bool nfc_may_change(UChar32 c) {
  return u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK) != UNORM_YES;
}

Traits ask_icu(UChar32 c) {
  constexpr UChar32 kCapitalIWithDot = 0x130;
  constexpr UChar32 kCapitalSigma = 0x3A3;
  const UChar32 lower = u_tolower(c);
  return {.lower = static_cast<uint32_t>(lower) & 0x1FFFFF,
          .known = 1,
          .in_word = (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) != 0 || c == kSoftHyphen,
          .is_ordered_mark = u_getCombiningClass(c) != 0,
          .needs_icu = nfc_may_change(c) || c == kSoftHyphen,
          .lower_needs_icu = nfc_may_change(lower) || c == kCapitalIWithDot || c == kCapitalSigma};
}

// Filled as characters are met: a text uses few of them, and start-up stays free.
Traits traits_of(UChar32 c) {
  static std::array<std::atomic<Traits>, UCHAR_MAX_VALUE + 1> cache;
  if (c < 0) return {};
  Traits traits = cache[c].load(std::memory_order_relaxed);
  if (traits.known == 0) [[unlikely]] {
    traits = ask_icu(c);
    cache[c].store(traits, std::memory_order_relaxed);
  }
  return traits;
}

}  // namespace

// ICU's UTF-8 macros mix integer types.
#pragma GCC diagnostic ignored "-Wconversion"

bool is_letter(Str character) {
  size_t position = 0;
  UChar32 c = 0;
  U8_NEXT(character.data(), position, character.size(), c);  // NOLINT(bugprone-*)
  return u_isalpha(c) != 0;
}

std::string_view UnicodeWords::take_word(std::string_view& text, bool lower) {
  // In lower case, a character takes at most half as many bytes again.
  if (word_.size() < 2 * text.size()) word_.resize(2 * text.size());
  char* const out = word_.data();
  const char* const in = text.data();
  const size_t size = text.size();
  for (size_t position = 0; position < size;) {
    const size_t begin = position;
    size_t end = position;
    size_t written = 0;
    uint32_t needs_icu = 0;
    uint32_t after_ordered_mark = 0;
    while (position < size) {
      UChar32 c = 0;
      U8_NEXT(in, position, size, c);  // NOLINT(bugprone-*)
      const Traits traits = traits_of(c);
      if (traits.in_word == 0) break;
      end = position;
      needs_icu |= traits.needs_icu | (traits.lower_needs_icu & lower) |
                   (traits.is_ordered_mark & after_ordered_mark);
      after_ordered_mark = traits.is_ordered_mark;
      U8_APPEND_UNSAFE(out, written,
                       lower ? static_cast<UChar32>(traits.lower) : c);  // NOLINT(bugprone-*)
    }
    const std::string_view word = needs_icu != 0
                                      ? convert_with_icu(text.substr(begin, end - begin), lower)
                                      : std::string_view(out, written);
    if (word.empty()) continue;
    text.remove_prefix(position);
    return word;
  }
  text = {};
  return {};
}

std::string_view UnicodeWords::convert_with_icu(std::string_view written, bool lower) {
  std::string plain;
  for (size_t hyphen = 0; (hyphen = written.find(kSoftHyphenBytes)) != std::string_view::npos;) {
    plain += written.substr(0, hyphen);
    written.remove_prefix(hyphen + kSoftHyphenBytes.size());
  }
  plain += written;

  UErrorCode status = U_ZERO_ERROR;
  icu::StringByteSink<std::string> sink(&scratch_);
  if (lower) {
    scratch_.clear();
    icu::CaseMap::utf8ToLower("", 0, plain, sink, nullptr, status);
    plain = scratch_;
  }
  scratch_.clear();
  if (const auto* nfc = icu::Normalizer2::getNFCInstance(status); U_SUCCESS(status) != 0) {
    nfc->normalizeUTF8(0, plain, sink, nullptr, status);
  }
  if (U_FAILURE(status) != 0) fail("cannot normalise a word: {}", u_errorName(status));
  return scratch_;
}

}  // namespace quern
