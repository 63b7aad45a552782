#pragma once

#include <quern/types.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace quern::streaming {

// The command line of `hadoop jar hadoop-streaming.jar`, with quern's own options anywhere in it.
class Arguments {
 public:
  // Throws a UsageError for an unknown option, a stray word, a generic option that comes late, or
  // `-output -`.
  explicit Arguments(std::span<const char* const> words);

  // The words for quern, and those for Hadoop, each as typed.
  const std::vector<std::string>& own_words() const { return own_words_; }
  const std::vector<std::string>& hadoop_words() const { return hadoop_words_; }

  // Hadoop's options, by their names with one dash.
  std::vector<std::string> all(Str name) const;
  std::optional<std::string> first(Str name) const;
  bool has(Str name) const { return first(name).has_value(); }

  // The options that were repeated in vain: Hadoop takes the first.
  std::vector<Str> ignored_repeats() const;

 private:
  std::vector<std::string> own_words_;
  std::vector<std::string> hadoop_words_;
  std::vector<std::pair<Str, std::string>> values_;
};

}  // namespace quern::streaming
