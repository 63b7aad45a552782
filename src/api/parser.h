#pragma once

#include <quern/job.h>

#include <map>
#include <optional>

#include "api/parameter.h"

namespace quern {

// By the names of the parameter: what the user gave, if anything. A flag gives "true".
using GivenWords = std::map<std::string, std::vector<std::string>>;

struct ParsedWords {
  enum class Help : uint8_t { none, brief, full };

  GivenWords given;
  Help help = Help::none;  // that was asked for, in which case nothing has been checked
};

// Sorts the words of a command line, which begin with the program's name; option_values.h checks
// their values. Throws UsageError.
ParsedWords parse_words(std::span<const char* const> words, std::vector<Parameter> parameters);

// The same, as far as it goes if some parameters are not known yet.
GivenWords parse_known_words(std::span<const char* const> words, std::vector<Parameter> parameters);

}  // namespace quern
