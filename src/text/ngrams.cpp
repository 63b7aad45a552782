#include <quern/detail/bytes.h>
#include <quern/ngrams.h>

#include <algorithm>

#include "base/units.h"

namespace quern {

void NGrams::join_all(Str joined_words) {
  Words all(joined_words, {WordRule::Kind::whitespace});
  for (Words::Iterator word = all.begin(); word != Words::end();) join_some(word);
}

void NGrams::join_some(Words::Iterator& next) {
  size_t* const starts = starts_.data();
  size_t count = std::min(count_, n_ - 1);
  if (const size_t dropped = count_ - count; dropped > 0) {
    const size_t from = starts[dropped];
    for (size_t i = 0; i <= count; ++i) starts[i] = starts[dropped + i] - from;
    std::char_traits<char>::move(joined_.data(), joined_.data() + from, starts[count]);
  }
  size_t end = starts[count];
  const size_t needed = end + (*next).size() + 4 * kKiB;
  if (joined_.size() < needed) joined_.resize(2 * needed);

  char* const joined = joined_.data();
  const size_t room = joined_.size() - PaddedStr::kPadding;
  Words::Iterator word = next;
  for (const size_t most = count + kGroup; word != Words::end() && count < most; ++word) {
    const PaddedStr bytes = *word;
    if (end + bytes.size() >= room) break;
    *detail::put_bytes(joined + end, bytes) = ' ';
    end += bytes.size() + 1;
    starts[++count] = end;
  }
  next = word;
  count_ = count;
}

std::string last_words(Str text, size_t count, const WordRule& rule) {
  if (count == 0) return {};
  for (size_t reach = 256;;) {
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
    reach = 4 * tail.size();
  }
}

}  // namespace quern
