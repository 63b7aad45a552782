#pragma once

#include <quern/types.h>

#include <optional>
#include <string>

namespace quern {

// The URL standard's host parser, for a special scheme. Nothing if it fails, or if the text is over
// 1,024 bytes: no such name resolves, and normalising one could take quadratic time.
std::optional<std::string> parse_host(Str text);

// Whether a parsed host has at least two labels, and the last is a real top-level domain.
bool has_top_level_domain(Str host);

}  // namespace quern
