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

// The options --words, --keep-case and --min-length.
WordRule word_options(Job& job, WordRule::Kind usual);

// For sort_by: the commonest first.
inline constexpr auto kByFallingCount = [](Str /*key*/, uint64_t count) {
  return Descending{count};
};

}  // namespace quern::jobs
