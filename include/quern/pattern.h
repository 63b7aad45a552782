#pragma once

#include <quern/text.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace re2 {
class RE2;
}

namespace quern {

// Something to search for within lines. Threads that share one wait for each other, so capture it
// by value.
class Pattern {
 public:
  enum class Syntax : uint8_t { literal, re2 };

  // Throws UsageError if the pattern is empty, holds a line end or does not parse.
  Pattern(std::string pattern, Syntax syntax);
  Pattern(const Pattern& other) : Pattern(other.pattern_, other.syntax_) {}
  ~Pattern();

  // Finds the leftmost matches that are not empty and do not overlap. Each is a part of `text`.
  void for_each_match(Text text, std::function_ref<void(Str match)> found) const;

 private:
  void match_line(Str line, std::function_ref<void(Str)> found) const;

  std::string pattern_;
  Syntax syntax_;
  std::unique_ptr<re2::RE2> regex_;
  std::vector<std::string> clues_;  // if there are any, every match holds one, in some letter case
};

}  // namespace quern
