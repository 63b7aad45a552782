#include "text/unicode_words.h"

#include <quern/detail/bytes.h>
#include <quern/words.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "base/fail.h"
#include "text/joiners.h"
#include "text/normal_form.h"
#include "text/segmenter.h"

// ICU's UTF-8 macros mix integer types.
#pragma GCC diagnostic ignored "-Wconversion"

namespace quern {
namespace {

// What the word rule needs to know of a character. The low 32 bits hold its final form in UTF-8,
// the next 8 the size of that, and these flags follow.
using Traits = uint64_t;
constexpr Traits kKnown = Traits{1} << 40;
constexpr Traits kInWord = Traits{1} << 41;
constexpr Traits kOrderedMark = Traits{1} << 42;  // NFC may reorder two of these in a row
constexpr Traits kNeedsIcu = kOrderedMark << 1;   // its form depends on its neighbours
constexpr Traits kJoiner = Traits{1} << 44;
constexpr Traits kIgnored = Traits{1} << 45;  // invisible, and no part of the spelling
constexpr Traits kUnspaced = Traits{1} << 46;
constexpr Traits kInheritsSpacing = Traits{1} << 47;
constexpr Traits kCjk = Traits{1} << 48;

Traits script_traits(UChar32 c) {
  const Spacing spacing = spacing_of(c);
  const bool is_cjk = std::ranges::any_of(
      std::array{USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA, USCRIPT_HANGUL},
      [c](UScriptCode script) { return uscript_hasScript(c, script) != 0; });
  if (spacing == Spacing::inherited) return kInheritsSpacing;
  return (spacing == Spacing::unspaced ? kUnspaced : 0) | (is_cjk ? kCjk : 0);
}

[[gnu::noinline]] Traits ask_icu(UChar32 c, bool lower) {
  constexpr UChar32 kCapitalIWithDot = 0x130;
  constexpr UChar32 kCapitalSigma = 0x3A3;
  constexpr UChar32 kZeroWidthSpace = 0x200B;
  const bool is_invisible =
      u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 && c != kZeroWidthSpace;
  if ((U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) == 0 && !is_invisible) return kKnown;
  const UChar32 form = lower ? u_tolower(c) : c;
  std::array<char, U8_MAX_LENGTH> bytes{};
  Traits size = 0;
  U8_APPEND_UNSAFE(bytes, size, form);  // NOLINT(bugprone-*)
  const Traits traits = detail::load<uint32_t>(bytes.data()) | size << 32 | kKnown | kInWord;
  // As with marks, two joiners in a row need a closer look.
  if (is_joiner({bytes.data(), size})) return traits | kJoiner | kInheritsSpacing | kOrderedMark;
  if (is_invisible) return traits | kIgnored | kInheritsSpacing | kNeedsIcu;
  const bool needs_icu = u_getIntPropertyValue(form, UCHAR_NFC_QUICK_CHECK) != UNORM_YES ||
                         (lower && (c == kCapitalIWithDot || c == kCapitalSigma));
  return traits | script_traits(c) | (u_getCombiningClass(c) != 0 ? kOrderedMark : 0) |
         (needs_icu ? kNeedsIcu : 0);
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

// Most scripts take up to three bytes.
[[gnu::always_inline]] inline UChar32 take_code_point(const char*& in, const char* end) {
  const auto lead = static_cast<uint8_t>(in[0]);
  if (U8_IS_SINGLE(lead)) return *in++;
  if (lead >= 0xC2 && lead < 0xE0 && end - in >= 2 && U8_IS_TRAIL(in[1])) {
    in += 2;
    return (lead & 0x1F) << 6 | (in[-1] & 0x3F);
  }
  if ((lead & 0xF0) == 0xE0 && end - in >= 3 && U8_IS_VALID_LEAD3_AND_T1(lead, in[1]) != 0 &&
      U8_IS_TRAIL(in[2])) {
    in += 3;
    return (lead & 0x0F) << 12 | (in[-2] & 0x3F) << 6 | (in[-1] & 0x3F);
  }
  const char* rest = in;
  const UChar32 c = take_any_character(rest, end);
  in = rest;
  return c;
}

// Drops the ignored characters, and each joiner that repeats the one before.
template <bool kLower>
std::string spelling_of(Str written) {
  std::string word;
  for (const char* in = written.begin(); in != written.end();) {
    const char* const start = in;
    const Traits traits = traits_of<kLower>(take_code_point(in, written.end()));
    const Str character(start, in);
    const bool is_repeat = (traits & kJoiner) != 0 && word.ends_with(character);
    if ((traits & kIgnored) == 0 && !is_repeat) word += character;
  }
  return word;
}

template <bool kLower>
std::string convert_with_icu(Str written, Traits seen) {
  std::string word =
      (seen & (kIgnored | kJoiner)) != 0 ? spelling_of<kLower>(written) : std::string(written);
  if (kLower) {
    UErrorCode status = U_ZERO_ERROR;
    icu::StringByteSink<std::string> sink(&word);
    icu::CaseMap::utf8ToLower("", 0, std::exchange(word, {}), sink, nullptr, status);
    if (U_FAILURE(status) != 0) fail("cannot put a word in lower case: {}", u_errorName(status));
  }
  return to_nfc(word);
}

// Calls `found` with each word of the unspaced parts of `run`, and with each part between those.
template <typename Found>
void split_unspaced(Str run, Found found) {
  const char* start = run.begin();
  bool is_unspaced = false;
  const auto finish_part = [&](const char* end) {
    const Str part(std::exchange(start, end), end);
    if (!part.empty()) is_unspaced ? segment(part, found) : found(part);
  };
  for (const char* in = start; in != run.end();) {
    const char* const character = in;
    const Traits traits = traits_of<true>(take_code_point(in, run.end()));
    if ((traits & kInheritsSpacing) != 0 || ((traits & kUnspaced) != 0) == is_unspaced) continue;
    finish_part(character);
    is_unspaced = !is_unspaced;
  }
  finish_part(run.end());
}

// `word` lies in `text`.
uint32_t* list_word(Str word, const char* text, uint32_t* bounds) {
  *bounds++ = static_cast<uint32_t>(word.begin() - text);
  *bounds++ = static_cast<uint32_t>(word.end() - text);
  return bounds;
}

// Lists the words of a run that is in its final form. `seen` has the traits of its characters.
[[gnu::noinline]] uint32_t* list_words_of_run(Str run, Traits seen, const char* text,
                                              uint32_t* bounds) {
  const auto list = [&](Str word) {
    if ((seen & kJoiner) != 0) word = without_outer_joiners(word);
    if (!word.empty()) bounds = list_word(word, text, bounds);
  };
  (seen & kUnspaced) != 0 ? split_unspaced(run, list) : list(run);
  return bounds;
}

template <bool kLower>
uint32_t* append_words(Str range, bool segments, ByteLog& text, uint32_t* bounds) {
  const char* const end = range.end();
  for (const char* in = range.begin(); in != end;) {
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
      const std::string converted = convert_with_icu<kLower>(Str(word, word_end), seen);
      out = detail::put_bytes(text.reserve(converted.size()), converted);
    }
    const Str run(text.data() + text.size(), out);
    if (run.empty()) continue;
    if ((seen & (kJoiner | kUnspaced)) != 0) [[unlikely]] {
      bounds = list_words_of_run(run, segments ? seen : seen & ~kUnspaced, text.data(), bounds);
    } else {
      bounds = list_word(run, text.data(), bounds);
    }
    text.set_end(out);
  }
  return bounds;
}

}  // namespace

uint32_t* append_unicode_words(Str range, const WordRule& rule, ByteLog& out, uint32_t* bounds) {
  return rule.keep_case ? append_words<false>(range, rule.segment, out, bounds)
                        : append_words<true>(range, rule.segment, out, bounds);
}

uint32_t* list_segments(Str token, const char* text, uint32_t* bounds) {
  split_unspaced(token, [&](Str word) { bounds = list_word(word, text, bounds); });
  return bounds;
}

bool starts_with_cjk(Str text) {
  const char* in = text.data();
  return (traits_of<true>(take_code_point(in, text.end())) & kCjk) != 0;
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
