#pragma once

#include <quern/detail/bytes.h>
#include <quern/types.h>
#include <quern/words.h>

#include <string>
#include <vector>

namespace quern {

// Slides over words, and shows the last n of them joined by spaces.
class WordWindow {
 public:
  explicit WordWindow(size_t n) : n_(n) {}

  // Returns whether the window is now full.
  bool push(PaddedStr word) {
    if (joined_.size() - end_ < word.size() + 2 * PaddedStr::kPadding) make_room(word.size());
    starts_[count_++] = end_;
    char* const end = detail::put_bytes(joined_.data() + end_, word);
    *end = ' ';
    end_ += word.size() + 1;
    return count_ >= n_;
  }

  // Requires a full window. Valid until the next push.
  PaddedStr ngram() const {
    const size_t start = starts_[count_ - n_];
    return {joined_.data() + start, end_ - start - 1};
  }

  // Empties the window, then pushes `joined_words`, as last_words gives them.
  void reset(Str joined_words = {});

 private:
  void make_room(size_t size);

  size_t n_;
  std::string joined_;          // each word is followed by a space
  std::vector<size_t> starts_;  // as long as `joined_`, so it needs no check of its own
  size_t end_ = 0;
  size_t count_ = 0;
};

// The last `count` words of a text, or all if there are fewer, joined by spaces. Reads little more
// of the text than that.
std::string last_words(Str text, size_t count, const WordRule& rule);

}  // namespace quern
