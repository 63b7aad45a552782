#pragma once

#include <quern/text.h>

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace re2 {
class RE2;
}

namespace quern {

class CompiledPattern;

// Something to search for within lines. Threads that share one wait for each other, so capture it
// by value.
class Pattern {
 public:
  enum class Syntax : uint8_t { literal, re2 };

  // Throws UsageError if the pattern is empty, holds a line end or does not parse.
  Pattern(std::string pattern, Syntax syntax = Syntax::re2);
  Pattern(const Pattern& other) : Pattern(other.pattern_, other.syntax_) {}
  ~Pattern();

  // Finds the leftmost matches that are not empty and do not overlap. Each is a part of `text`.
  void for_each_match(Text text, std::function_ref<void(Str match)> found) const;

  // The text of each group in the first match, which is a part of `text`; or nothing if there is no
  // match. A group that took no part is empty. Throws unless the pattern has `kGroups` groups.
  template <size_t kGroups>
  std::optional<std::array<Str, kGroups>> captures(Str text) const {
    static_assert(kGroups <= kMostGroups);
    std::array<Str, kGroups> groups;
    return capture(text, groups) ? std::optional(groups) : std::nullopt;
  }

 private:
  static constexpr size_t kMostGroups = 64;

  bool capture(Str text, std::span<Str> groups) const;
  std::optional<bool> capture_quickly(Str text, std::span<Str> groups) const;
  void match_line(Str line, std::function_ref<void(Str)> found) const;

  std::string pattern_;
  Syntax syntax_;
  std::unique_ptr<re2::RE2> regex_;
  // Made when first needed, and held by one thread at a time.
  mutable std::optional<std::unique_ptr<CompiledPattern>> compiled_;
  mutable std::atomic_flag is_compiled_in_use_;
  std::vector<std::string> clues_;  // if there are any, every match holds one, in some letter case
};

}  // namespace quern
