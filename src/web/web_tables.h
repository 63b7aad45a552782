#pragma once

#include <quern/types.h>

#include <array>

// Tables from the web's standards, sorted by their first column. cmake/web_tables.py writes them.

namespace quern {

// Holds no pointer, so a table needs no relocation when the program starts.
template <size_t kSize>
struct TableText {
  char bytes[kSize];
  constexpr Str view() const { return bytes; }
};

struct NamedCharacter {
  TableText<33> name;  // without the ampersand; with the semicolon, if it has one
  TableText<7> text;
};

struct EncodingLabel {
  TableText<24> label;
  TableText<16> encoding;
};

struct TopLevelDomain {
  TableText<32> name;
};

#include "web_tables.inc"

}  // namespace quern
