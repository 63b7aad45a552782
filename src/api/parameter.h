#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/ascii.h"

namespace quern {

// Something that a command asks of its command line.
struct Parameter {
  enum class Kind : uint8_t { argument, inputs, flag, option };

  Kind kind;
  std::string names;  // "-o,--output"
  std::string help;
  std::string value_name;  // "N", "TEXT", or the choices
  std::string fallback;

  bool is_positional() const { return kind == Kind::argument || kind == Kind::inputs; }

  std::vector<std::string> each_name() const {
    std::vector<std::string> all;
    for (Str rest = names; !rest.empty();)
      all.emplace_back(ascii::trimmed(ascii::take_until(rest, ',')));
    return all;
  }
};

}  // namespace quern
