#include "text/normal_form.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <functional>
#include <map>

#include "base/fail.h"

namespace quern {
namespace {

const icu::Normalizer2& nfc() {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2* const instance = icu::Normalizer2::getNFCInstance(status);
  if (instance == nullptr) fail("cannot load ICU's tables for NFC");
  return *instance;
}

void for_each_code_point(const icu::UnicodeString& text, std::function_ref<void(UChar32)> visit) {
  for (int32_t i = 0; i < text.length(); i = text.moveIndex32(i, 1)) visit(text.char32At(i));
}

// Decomposes, and puts each run of marks in canonical order with a bucket sort.
std::string to_nfd(Str text) {
  icu::UnicodeString ordered;
  std::map<uint8_t, icu::UnicodeString> marks_by_class;
  const auto flush_marks = [&] {
    for (const auto& [combining_class, marks] : marks_by_class) ordered += marks;
    marks_by_class.clear();
  };
  const auto add = [&](UChar32 c) {
    const uint8_t combining_class = nfc().getCombiningClass(c);
    if (combining_class == 0) flush_marks();
    (combining_class == 0 ? ordered : marks_by_class[combining_class]) += c;
  };
  icu::UnicodeString parts;
  for_each_code_point(icu::UnicodeString::fromUTF8(text), [&](UChar32 c) {
    nfc().getDecomposition(c, parts) != 0 ? for_each_code_point(parts, add) : add(c);
  });
  flush_marks();
  std::string bytes;
  return ordered.toUTF8String(bytes);
}

}  // namespace

std::string to_nfc(Str text) {
  // ICU orders marks with an insertion sort, which is quadratic unless they are in order already.
  constexpr size_t kLongestUnordered = 256;
  std::string decomposed;
  if (text.size() > kLongestUnordered) text = decomposed = to_nfd(text);

  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  UErrorCode status = U_ZERO_ERROR;
  nfc().normalizeUTF8(0, text, sink, nullptr, status);
  if (U_FAILURE(status) != 0) fail("cannot normalise a word: {}", u_errorName(status));
  return composed;
}

}  // namespace quern
