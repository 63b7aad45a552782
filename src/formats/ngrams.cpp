#include <quern/ngrams.h>

#include <algorithm>

#include "base/units.h"

namespace quern {

size_t NGrams::begin_with(Str joined_words) {
  joined_ = last_words(joined_words, n_ - 1, {WordRule::Kind::whitespace});
  if (!joined_.empty()) joined_ += ' ';
  size_t count = 0;
  for (size_t i = 0; i < joined_.size(); ++i) {
    if (joined_[i] == ' ') starts_[++count] = i + 1;
  }
  return count;
}

// Moves the words that are still needed to the front.
size_t NGrams::make_room(size_t count, size_t size) {
  const size_t kept = std::min(count, n_ - 1);
  const size_t from = starts_[count - kept];
  for (size_t i = 0; i <= kept; ++i) starts_[i] = starts_[count - kept + i] - from;
  std::char_traits<char>::move(joined_.data(), joined_.data() + from, starts_[kept]);
  joined_.resize(std::max(joined_.size(), 2 * (starts_[kept] + size) + 4 * kKiB));
  return kept;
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
