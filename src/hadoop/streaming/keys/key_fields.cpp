#include "hadoop/streaming/keys/key_fields.h"

#include <algorithm>
#include <charconv>
#include <format>

#include "base/fail.h"
#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

struct Field {
  size_t begin;
  size_t size;
};

// Hadoop resumes its search one byte into a separator, and yet counts the whole of it, so offsets
// drift where a separator is longer. Partitions depend on that.
std::optional<Field> find_field(Str key, Str separator, size_t number) {
  size_t begin = 0;
  for (size_t field = 1;; ++field) {
    const size_t end = separator.size() == 1 ? key.find(separator[0]) : key.find(separator);
    if (field == number) return Field{begin, std::min(end, key.size())};
    if (end == Str::npos) return std::nullopt;
    begin += end + separator.size();
    key.remove_prefix(end + 1);
  }
}

bool take(Str& text, char wanted) {
  const bool found = text.starts_with(wanted);
  if (found) text.remove_prefix(1);
  return found;
}

bool take_number(Str& text, size_t& number) {
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  text.remove_prefix(end - text.begin());
  number = value;
  return error == std::errc();
}

// F[.C][nr]
bool take_position(Str& text, size_t& field, size_t& byte, KeyRange& range) {
  if (!take_number(text, field) || (take(text, '.') && !take_number(text, byte))) return false;
  for (; text.starts_with('n') || text.starts_with('r'); text.remove_prefix(1)) {
    (text[0] == 'n' ? range.numeric : range.reverse) = true;
  }
  return true;
}

KeyRange parse_range(Str property, Str spec) {
  KeyRange range;
  Str rest = spec;
  if (!take_position(rest, range.first_field, range.first_byte, range) ||
      (take(rest, ',') && !take_position(rest, range.last_field, range.last_byte, range)) ||
      !rest.empty() || range.first_field == 0 || range.first_byte == 0) {
    fail<UsageError>("{}: -k{} is not of the form -kF[.C][nr][,F[.C][nr]], counted from 1",
                     property, spec);
  }
  return range;
}

}  // namespace

std::optional<Str> KeyRange::in(Str key, Str separator) const {
  const auto first = find_field(key, separator, first_field);
  if (!first || first->begin + first_byte > key.size()) return std::nullopt;
  const size_t begin = first->begin + first_byte - 1;
  const auto last = last_field == first_field ? first
                    : last_field == 0         ? std::nullopt
                                              : find_field(key, separator, last_field);
  const size_t end = last ? last->begin + (last_byte == 0 ? last->size : last_byte) : key.size();
  return key.substr(begin, std::max(begin, end) - begin);
}

std::vector<KeyRange> parse_key_ranges(Str property, Str options, Console& console) {
  if (options.empty()) return {};
  std::vector<KeyRange> ranges;
  KeyRange whole_key;
  const std::vector<Str> words = tokens(options);
  for (size_t i = 0; i < words.size(); ++i) {
    const Str word = words[i];
    if (word == "-n" || word == "-r" || word == "-nr") {
      whole_key.numeric |= word != "-r";
      whole_key.reverse |= word != "-n";
    } else if (word == "-k" && i + 1 < words.size()) {
      ranges.push_back(parse_range(property, words[++i]));
    } else if (word.starts_with("-k") && word != "-k") {
      ranges.push_back(parse_range(property, word.substr(2)));
    } else {
      console.warn(std::format("Hadoop ignores '{}' in {}, and so does quern; {}", word, property,
                               word == "-rn" ? "write -nr" : "it knows -k, -n, -r and -nr"));
    }
  }
  for (KeyRange& range : ranges) {
    if (range.numeric || range.reverse) continue;
    range.numeric = whole_key.numeric;
    range.reverse = whole_key.reverse;
  }
  if (ranges.empty()) ranges.push_back(whole_key);
  return ranges;
}

}  // namespace quern::streaming
