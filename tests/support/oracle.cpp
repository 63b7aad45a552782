#include "support/oracle.h"

#include <unicode/brkiter.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <cmath>
#include <memory>
#include <random>

namespace quern::test {
namespace {

std::vector<UChar32> characters_of(const std::string& text) {
  const auto utf16 = icu::UnicodeString::fromUTF8(text);
  std::vector<UChar32> characters;
  for (int32_t i = 0; i < utf16.length(); i = utf16.moveIndex32(i, 1)) {
    characters.push_back(utf16.char32At(i));
  }
  return characters;
}

std::string utf8_of(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

icu::UnicodeSet set_of(const char16_t* pattern) {
  UErrorCode status = U_ZERO_ERROR;
  return {icu::UnicodeString(pattern), status};
}

bool is_joiner(UChar32 c) { return c == 0x200C || c == 0x200D || c == 0x180E; }

bool is_ignored(UChar32 c) {
  return u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 && c != 0x200B &&
         !is_joiner(c);
}

void trim_joiners(icu::UnicodeString& word) {
  while (is_joiner(word[0])) word.remove(0, 1);
  for (int32_t last = word.length() - 1; is_joiner(word[last]); word.truncate(last--)) {
    if (word[last] == 0x200D && u_getCombiningClass(word.char32At(last - 1)) == 9) break;
  }
}

// ICU gets each unspaced part whole, however long it is.
std::vector<icu::UnicodeString> segments_of(const icu::UnicodeString& run) {
  static const auto unspaced = set_of(
      u"[[[:Han:][:Hira:][:Kana:][:Thai:][:Laoo:][:Khmr:][:Mymr:]ーｰﾞﾟ]&[[:L:][:M:]]-[:DI:]]");
  static const auto unspaced_tail =
      set_of(u"[[[:Zinh:]&[[:L:][:M:]]][[:DI:]-[\\u200B]]]").addAll(unspaced);
  static const auto breaks = [] {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::BreakIterator> made(icu::BreakIterator::createWordInstance("", status));
    static const icu::UnicodeString han(u"漢字");  // loads the dictionary that "ー" needs too
    made->setText(han);
    made->next();
    return made;
  }();
  std::vector<icu::UnicodeString> segments;
  for (int32_t start = 0, end = 0; start < run.length(); start = end) {
    end = unspaced.span(run, start, USET_SPAN_NOT_CONTAINED);
    segments.emplace_back(run, start, end - start);
    start = std::exchange(end, unspaced_tail.span(run, end, USET_SPAN_CONTAINED));
    if (start == end) break;
    const icu::UnicodeString part(run, start, end - start);
    breaks->setText(part);
    for (int32_t from = 0, to = 0; (to = breaks->next()) != icu::BreakIterator::DONE; from = to) {
      segments.emplace_back(part, from, to - from);
    }
  }
  return segments;
}

std::vector<icu::UnicodeString> words_of_run(icu::UnicodeString run, const WordRule& rule) {
  if (rule.kind == WordRule::Kind::written && rule.segment) return segments_of(run);
  if (rule.kind != WordRule::Kind::letters) return {run};
  UErrorCode status = U_ZERO_ERROR;
  if (!rule.keep_case) run.toLower(icu::Locale::getRoot());
  run = icu::Normalizer2::getNFCInstance(status)->normalize(run, status);
  auto words = rule.segment ? segments_of(run) : std::vector{run};
  for (icu::UnicodeString& word : words) trim_joiners(word);
  return words;
}

bool is_kept(const icu::UnicodeString& word, const WordRule& rule) {
  static const auto cjk =
      set_of(u"[[[:scx=Han:][:scx=Hira:][:scx=Kana:][:scx=Hang:]]&[[:L:][:M:]]-[:Zinh:]-[:DI:]]");
  const auto length = static_cast<size_t>(word.countChar32());
  return length > 0 && (length >= rule.min_length ||
                        (rule.keep_short_cjk && cjk.contains(word.char32At(0)) != 0));
}

}  // namespace

std::vector<std::string> naive_lines(const std::string& text, bool ends_at_cr) {
  std::vector<std::string> lines;
  std::string line;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\n' && (text[i] != '\r' || !ends_at_cr)) {
      line += text[i];
      continue;
    }
    if (text.compare(i, 2, "\r\n") == 0) ++i;
    lines.push_back(line);
    line.clear();
  }
  if (!line.empty()) lines.push_back(line);
  return lines;
}

std::vector<std::string> naive_words(const std::string& text, const WordRule& rule) {
  const bool letters = rule.kind == WordRule::Kind::letters;
  std::vector<std::string> words;
  icu::UnicodeString run;
  for (const UChar32 c : characters_of(text + ' ')) {
    if (letters && (is_ignored(c) || (is_joiner(c) && run[run.length() - 1] == c))) continue;
    if (letters ? (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) != 0 || is_joiner(c)
                : icu::UnicodeString(u" \t\n\r\f\v").indexOf(c) < 0) {
      run += c;
      continue;
    }
    for (const icu::UnicodeString& word : words_of_run(run, rule)) {
      if (is_kept(word, rule)) words.push_back(utf8_of(word));
    }
    run.remove();
  }
  return words;
}

std::vector<std::string> naive_letters(const std::string& text) {
  std::vector<std::string> letters;
  for (const std::string& word : naive_words(text)) {
    for (const UChar32 c : characters_of(word)) {
      if ((U_GET_GC_MASK(c) & U_GC_L_MASK) != 0) letters.push_back(utf8_of(icu::UnicodeString(c)));
    }
  }
  return letters;
}

std::string random_text(unsigned seed, size_t size) {
  const std::vector<std::string> rare{"Schön",
                                      "Scho\u0308n",
                                      "ΟΔΟΣ",
                                      "İstanbul",
                                      "Привет",
                                      "漢字。漢",
                                      "soft\u00ADly",
                                      "\u00AD",
                                      "\u212Aelvin",
                                      "Ⱥ",
                                      "𐐀𐐁",
                                      "don’t",
                                      "no\u00A0gap",
                                      "q\u0307\u0323",
                                      "\u1112\u1161\u11AB",
                                      "a,b",
                                      "x\\y",
                                      "हिन्दी",
                                      "\1\2",
                                      "42",
                                      "می\u200Cخواهم",
                                      "\u200D",
                                      "❤\uFE0F",
                                      "我们喜欢数据",
                                      "データを数える",
                                      "ภาษาไทยง่าย"};
  const std::vector<std::string> gaps{" ",  " ",    " ",  " ",    " ",  " ",  ", ", "\t",
                                      "\n", "\r\n", "\r", "\n\n", ". ", "\f", "-",  "\v"};
  std::mt19937 random(seed);
  std::string text;
  while (text.size() < size) {
    const auto rank = static_cast<size_t>(std::exp(static_cast<double>(random() % 1200) / 100));
    if (random() % 20 == 0) {
      text += rare[random() % rare.size()];
    } else {
      text.append(rank % 7 == 0 ? rank % 45 : 0, 'w');
      for (size_t rest = rank + random() % (rank / 50 + 1); rest > 0; rest /= 26) {
        text += static_cast<char>((random() % 30 == 0 ? 'A' : 'a') + rest % 26);
      }
    }
    if (random() % 50 != 0) text += gaps[random() % gaps.size()];
  }
  return text;
}

}  // namespace quern::test
