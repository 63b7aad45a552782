#pragma once

#include <algorithm>
#include <string>

#include "base/ascii.h"

namespace quern {

// Any bytes as one word for a POSIX shell. A plain word stays as it is.
inline std::string shell_quoted(Str word) {
  const auto is_plain = [](char c) {
    return ascii::is_alphanumeric(c) || Str("_@%+=:,./-").contains(c);
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + '\'';
}

}  // namespace quern
