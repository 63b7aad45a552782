#include "support/oracle.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <cmath>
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
  icu::UnicodeString word;
  for (const UChar32 c : characters_of(text + ' ')) {
    if (letters && c == 0xAD) continue;
    if (letters ? (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) != 0
                : icu::UnicodeString(u" \t\n\r\f\v").indexOf(c) < 0) {
      word += c;
      continue;
    }
    UErrorCode status = U_ZERO_ERROR;
    if (letters && !rule.keep_case) word.toLower(icu::Locale::getRoot());
    if (letters) word = icu::Normalizer2::getNFCInstance(status)->normalize(word, status);
    const auto length = static_cast<size_t>(word.countChar32());
    if (length > 0 && length >= rule.min_length) words.push_back(utf8_of(word));
    word.remove();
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
  const std::vector<std::string> rare{
      "Schön",    "Scho\u0308n",  "ΟΔΟΣ",        "İstanbul",      "Привет",
      "漢字。漢", "soft\u00ADly", "\u00AD",      "\u212Aelvin",   "Ⱥ",
      "𐐀𐐁",       "don’t",        "no\u00A0gap", "q\u0307\u0323", "\u1112\u1161\u11AB",
      "a,b",      "x\\y",         "हिन्दी",       "\1\2",          "42"};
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
