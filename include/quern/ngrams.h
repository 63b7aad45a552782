#pragma once

#include <quern/detail/bytes.h>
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
  void for_each(Str words_before, Str text, Found found) {
    size_t count = words_before.empty() ? 0 : begin_with(words_before);
    char* joined = joined_.data();
    size_t* const starts = starts_.data();
    // Words are joined a group at a time and handed out afterwards, since reading bytes that were
    // only just written is slow.
    const auto hand_out = [&, n = n_] {
      for (size_t i = n; i <= count; ++i) {
        found(PaddedStr(joined + starts[i - n], starts[i] - starts[i - n] - 1));
      }
    };
    size_t end = starts[count];
    for (const PaddedStr word : words(text, rule_)) {
      if (count + 1 == starts_.size() || end + word.size() + PaddedStr::kPadding >= joined_.size())
          [[unlikely]] {
        hand_out();
        count = make_room(count, word.size());
        joined = joined_.data();
        end = starts[count];
      }
      *detail::put_bytes(joined + end, word) = ' ';
      starts[++count] = end += word.size() + 1;
    }
    hand_out();
  }

 private:
  static constexpr size_t kGroup = 256;

  // Both return the number of words that are then held.
  size_t begin_with(Str joined_words);
  size_t make_room(size_t count, size_t size);

  size_t n_;
  WordRule rule_;
  std::string joined_;          // each word is followed by a space
  std::vector<size_t> starts_;  // of the words, and of the one to come
};

// The last `count` words of a text, or all if there are fewer, joined by spaces. Reads little more
// of the text than that.
std::string last_words(Str text, size_t count, const WordRule& rule);

}  // namespace quern
