#include <quern/ngrams.h>

#include <algorithm>

#include "base/units.h"

namespace quern {

void WordWindow::reset(Str joined_words) {
  end_ = 0;
  count_ = 0;
  if (joined_words.empty()) return;
  for (const PaddedStr word : words(joined_words, {.kind = WordRule::Kind::whitespace})) push(word);
}

// Moves the words that are still needed to the front.
void WordWindow::make_room(size_t size) {
  const size_t kept = std::min(count_, n_ - 1);
  const size_t from = kept == 0 ? end_ : starts_[count_ - kept];
  for (size_t i = 0; i < kept; ++i) starts_[i] = starts_[count_ - kept + i] - from;
  std::char_traits<char>::move(joined_.data(), joined_.data() + from, end_ - from);
  end_ -= from;
  count_ = kept;
  joined_.resize(std::max(joined_.size(), 2 * (end_ + size) + 4 * kKiB));
  starts_.resize(joined_.size());
}

std::string last_words(Str text, size_t count, const WordRule& rule) {
  if (count == 0) return {};
  for (size_t reach = 256;; reach *= 4) {
    // White space ends a word under every rule.
    const size_t space =
        reach < text.size() ? text.find_last_of(" \t\n\r", text.size() - reach) : Str::npos;
    const Str tail = space == Str::npos ? text : text.substr(space);
    std::string joined;
    std::vector<size_t> starts;
    for (const Str word : words(tail, rule)) {
      if (!starts.empty()) joined += ' ';
      starts.push_back(joined.size());
      joined += word;
    }
    if (starts.size() >= count) return joined.substr(starts[starts.size() - count]);
    if (tail.size() == text.size()) return joined;
  }
}

}  // namespace quern
