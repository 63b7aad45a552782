#pragma once

#include <quern/words.h>

#include <map>
#include <string>
#include <vector>

// What quern must agree with, written in the plainest way and sharing no code with it.

namespace quern::test {

// A MapReduce in memory. `map(record, emit)`; `reduce(key, values)` returns the key's text.
template <typename K, typename V, typename Record, typename Map, typename Reduce>
std::string naive_map_reduce(const std::vector<Record>& records, Map map, Reduce reduce) {
  std::map<K, std::vector<V>> groups;
  for (const Record& record : records) {
    map(record, [&](const K& key, const V& value) { groups[key].push_back(value); });
  }
  std::string result;
  for (const auto& [key, values] : groups) result += reduce(key, values);
  return result;
}

std::vector<std::string> naive_lines(const std::string& text, bool ends_at_cr = true);
std::vector<std::string> naive_words(const std::string& text, const WordRule& rule = {});
std::vector<std::string> naive_letters(const std::string& text);

// Valid UTF-8 with Zipf-like words, long words, several scripts, characters that change under case
// folding or NFC, and every kind of line end.
std::string random_text(unsigned seed, size_t size);

}  // namespace quern::test
