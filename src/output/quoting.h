#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace quern {

enum class Quoting : uint8_t {
  tsv_cell,  // \t, \n, \r and a doubled backslash
  tsv_item,  // of a list: also \, and "" for an empty text
  tsv_part,  // of an item: also \: \[ and \]
  json,      // a string; throws if the text is not UTF-8
  lisp,      // an atom if that is safe, else a string
};

inline size_t quoted_bound(size_t size) { return 6 * size + 2; }

// Writes up to quoted_bound bytes, and returns their end.
char* put_quoted(char* out, std::string_view text, Quoting quoting);

std::string quoted(std::string_view text, Quoting quoting);

}  // namespace quern
