#include "text/segmenter.h"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utext.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <array>
#include <memory>

#include "base/fail.h"
#include "text/chinese_words.h"

// ICU's UTF-8 macros mix integer types.
#pragma GCC diagnostic ignored "-Wconversion"

namespace quern {
namespace {

// ICU's memory grows with the length of its text, and on some marks its time grows with the square.
// So it sees a window of a long run at a time. Breaks in the margin at a window's end may depend on
// what follows, and are left to the next window. Both sizes are in UTF-16 units.
constexpr int32_t kSegmentWindow = 1024;
constexpr int32_t kSegmentMargin = 128;

class Segmenter {
 public:
  Segmenter() {
    UErrorCode status = U_ZERO_ERROR;
    breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    if (U_FAILURE(status) != 0) fail("cannot load ICU's word breaks: {}", u_errorName(status));
    // ICU knows that a run which starts with "ー" is Japanese only once it has met Han or kana.
    // Without this, the words would depend on what the thread has read before.
    show("漢字");
    breaks_->next();
  }

  void segment(Str run, std::function_ref<void(Str)> found) {
    const char* word = run.begin();
    for (const char* window = word; window != run.end();) {
      const int32_t size = show({window, run.end()});
      const bool is_last = window + offsets_[size] == run.end();
      const int32_t settled = is_last ? size : size - kSegmentMargin;
      for (int32_t at = 0; at < settled && (at = breaks_->next()) <= settled;) {
        const char* const end = window + offsets_[at];
        found({std::exchange(word, end), end});
      }
      window = word > window ? word : window + offsets_[settled];
    }
  }

 private:
  // Hands ICU the first window of `text`, and returns its size. ICU would copy UTF-8 twice more.
  int32_t show(Str text) {
    int32_t size = 0;
    size_t at = 0;
    while (at < text.size() && size < kSegmentWindow - 1) {
      offsets_[size] = offsets_[size + 1] = at;
      UChar32 c = 0;
      U8_NEXT_UNSAFE(text.data(), at, c);  // NOLINT(bugprone-*)
      U16_APPEND_UNSAFE(units_, size, c);  // NOLINT(bugprone-*)
    }
    offsets_[size] = at;

    UErrorCode status = U_ZERO_ERROR;
    UText view = UTEXT_INITIALIZER;
    breaks_->setText(utext_openUChars(&view, units_.data(), size, &status), status);
    utext_close(&view);
    if (U_FAILURE(status) != 0) fail("cannot find word breaks: {}", u_errorName(status));
    return size;
  }

  std::unique_ptr<icu::BreakIterator> breaks_;
  std::array<char16_t, kSegmentWindow> units_{};
  std::array<uint16_t, kSegmentWindow + 1> offsets_{};  // of each unit's character, in bytes
};

}  // namespace

Spacing spacing_of(char32_t c) {
  UErrorCode status = U_ZERO_ERROR;
  switch (uscript_getScript(static_cast<UChar32>(c), &status)) {
    case USCRIPT_HAN:
    case USCRIPT_HIRAGANA:
    case USCRIPT_KATAKANA:
    case USCRIPT_THAI:
    case USCRIPT_LAO:
    case USCRIPT_KHMER:
    case USCRIPT_MYANMAR:
      return Spacing::unspaced;
    case USCRIPT_INHERITED:
      return Spacing::inherited;
    default:
      // The long vowel and voicing signs serve both kinds of kana, so they belong to neither.
      return std::u32string_view(U"ーｰﾞﾟ").contains(c) ? Spacing::unspaced : Spacing::spaced;
  }
}

void segment(Str run, std::function_ref<void(Str)> found) {
  if (try_segment_chinese(run, found)) return;
  thread_local const auto segmenter = std::make_unique<Segmenter>();
  segmenter->segment(run, found);
}

}  // namespace quern
