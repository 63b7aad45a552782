#pragma once

#include <quern/quern.h>

// The built-in jobs. They see the public API alone, as a user's job does.

namespace quern::jobs {

void linecount(Job& job);
void charcount(Job& job);
void wordcount(Job& job);
void bigrams(Job& job);
void grep(Job& job);
void lineindex(Job& job);
void index(Job& job);
void sort(Job& job);
void merge(Job& job);
void ratings(Job& job);
void clickrate(Job& job);
void outlinks(Job& job);
void inlinks(Job& job);
void degrees(Job& job);
void htmltowords(Job& job);
void htmltohosts(Job& job);

// Most Chinese, Japanese and Korean words have one or two characters.
inline constexpr WordRule kPageWords{.min_length = 3, .keep_short_cjk = true};

// The options --words, --keep-case and --min-length.
WordRule word_options(Job& job, const WordRule& usual);

// The option --html, which a WARC or WET file among the inputs implies.
bool reads_pages(Job& job, const TextInput& input);

// Writes a row for each first string, with its distinct second strings in order, but for kNoItem.
using StrPair = std::pair<Str, Str>;
inline constexpr Str kNoItem;
void write_sets(const Pairs<StrPair, Unit>& pairs, Str key_column, Str list_column);

// For sort_by: the commonest first.
inline constexpr auto kByFallingCount = [](Str /*key*/, uint64_t count) {
  return Descending{count};
};

}  // namespace quern::jobs
