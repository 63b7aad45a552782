#pragma once

#include <quern/types.h>
#include <quern/words.h>

#include <string>
#include <vector>

namespace quern {

// Finds each run of n words, joined by single spaces. It keeps scratch space, so reuse it.
class NGrams {
 public:
  NGrams(size_t n, const WordRule& rule) : n_(n), rule_(rule), starts_(n + kGroup) {}

  // Calls `found(ngram)`. The first ones start in `words_before`, as last_words gives them.
  template <typename Found>
  [[gnu::always_inline]] void for_each(Str words_before, Str text, Found found) {
    count_ = 0;
    if (!words_before.empty()) join_all(words_before);
    Words all(text, rule_);
    for (Words::Iterator word = all.begin(); word != Words::end();) {
      join_some(word);
      const char* const joined = joined_.data();
      const size_t* const starts = starts_.data();
      for (size_t first = 0, past = n_, count = count_; past <= count; ++first, ++past) {
        found(PaddedStr(joined + starts[first], starts[past] - starts[first] - 1));
      }
    }
  }

 private:
  // Words are joined a group at a time and handed out afterwards, since reading bytes that were
  // only just written is slow.
  static constexpr size_t kGroup = 256;

  // Keeps the last n - 1 words, and adds up to a group of new ones.
  void join_some(Words::Iterator& next);
  void join_all(Str joined_words);

  size_t n_;
  size_t count_ = 0;
  WordRule rule_;
  std::string joined_;          // each word is followed by a space
  std::vector<size_t> starts_;  // of the words, and of the one to come
};

// The last `count` words of a text, or all if there are fewer, joined by spaces. Reads little more
// of the text than that.
std::string last_words(Str text, size_t count, const WordRule& rule);

}  // namespace quern
