#pragma once

#include <quern/decimal.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

// The plain way to read one delimited record, and what else a line of such a file can be.

namespace quern {

using Fields = std::vector<std::string>;

// Where two do equally well, the one that is less likely to be part of a value comes first.
inline constexpr std::array<Str, 5> kSeparators{"\t", "::", ";", ",", "|"};

// What may stand between fields or around them.
inline constexpr Str kFieldFiller = ",;\t|: \"\r\n";

inline constexpr Str kUtf8Mark = "\xEF\xBB\xBF";

// Files that were joined have their byte-order marks at the start of later lines.
inline Str without_marks(Str line) {
  while (line.starts_with(kUtf8Mark)) line.remove_prefix(kUtf8Mark.size());
  return line;
}

// The first line of a text that is not empty, with its end.
Str first_line_of(Str text);

// Holds nothing but separators, spaces and quotes.
inline bool is_blank(Str line) {
  return without_marks(line).find_first_not_of(kFieldFiller) == Str::npos;
}

// The value in a line such as "123:" or "Oslo:", and else nothing.
Str heading_of(Str line);

// The last heading in a text of whole lines, or nothing.
Str last_heading(Str text);

struct SplitRecord {
  size_t size = 0;               // in the text, with its line end
  bool is_open = false;          // the text ended inside quotes
  bool has_stray_quote = false;  // text follows a closing quote, so that field is kept as written
  bool spans_lines = false;
};

// Reads the first record of a text, as in RFC 4180. Spaces around a field are dropped, and a quote
// is special only at the start of a field.
SplitRecord split_record(Str text, Str separator, Quotes quotes, Fields& fields);

// The fields of a text that is one record, and else none.
Fields split_whole(Str text, Str separator, Quotes quotes);

// How many fields there are, up to the last one that is not empty.
size_t filled_width(const Fields& fields);

// How many fields are not empty.
size_t count_filled(const Fields& fields);

// Takes a decimal comma too, unless that could as well be a thousands separator.
std::optional<Decimal> parse_number(Str field, Str separator);

// The reason for rejecting a field that `parse_number` refused.
std::string describe_bad_number(Str column, Str field);

}  // namespace quern
