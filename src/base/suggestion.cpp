#include "base/suggestion.h"

#include <algorithm>

#include "base/ascii.h"

namespace quern {
namespace {

constexpr size_t kLongestWord = 64;

// Letter case and dashes are not what tells two names apart.
std::string essence(Str word) {
  std::string letters = ascii::lowered(word.substr(0, kLongestWord));
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return letters;
}

// How many letters have to be added, dropped, changed or swapped with a neighbour.
size_t edit_distance(Str a, Str b) {
  std::vector costs(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      size_t& cost = costs[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      cost = std::min({costs[i - 1][j] + 1, costs[i][j - 1] + 1,
                       costs[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost = std::min(cost, costs[i - 2][j - 2] + 1);
      }
    }
  }
  return costs.back().back();
}

}  // namespace

std::string did_you_mean(Str typed, const std::vector<std::string>& known) {
  const std::string wanted = essence(typed);
  const size_t tolerance = wanted.size() / 3;
  size_t least = tolerance + 1;
  std::string suggestion;
  for (const std::string& word : known) {
    const std::string candidate = essence(word);
    size_t distance = edit_distance(wanted, candidate);
    if (wanted.size() >= 3 && candidate.starts_with(wanted))
      distance = std::min(distance, tolerance);
    if (distance >= least) continue;
    least = distance;
    suggestion = "; did you mean " + word + '?';
  }
  return suggestion;
}

}  // namespace quern
