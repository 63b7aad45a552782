#pragma once

#if __cplusplus <= 202302L
#error "quern needs C++26: compile with GCC 16 or later, and -std=c++26"
#endif

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Keys and values are integers, bool, enums, float, double, Decimal, Date, Timestamp, Str,
// std::string and the types below; and any std::tuple, std::pair, std::array, std::optional or
// plain struct of these. A value may also be a std::vector.

namespace quern {

// Bytes that belong to someone else. A Str handed to your function is valid during that call.
using Str = std::string_view;

// The value of a pair that needs only its key. It takes no column in the result.
struct Unit {
  auto operator<=>(const Unit&) const = default;
};

// A key, or part of one, that sorts from high to low.
template <typename T>
struct Descending {
  T value;
};

template <typename T>
Descending(T) -> Descending<T>;

// An input file. Documents sort in the order they are read, and a result shows their names.
struct Document {
  uint32_t index = 0;
  auto operator<=>(const Document&) const = default;
};

// A line of a document. A result shows `name:line`, or `line` if the job read one file.
struct Place {
  Document document;
  uint64_t line = 0;
  auto operator<=>(const Place&) const = default;
};

// Text that tsv holds as it is, with no escapes: a line or a record that passes through whole.
struct Raw {
  Str text;
  auto operator<=>(const Raw&) const = default;
};

// A row whose shape is known only at run time; see <quern/cell.h>.
struct Cells;

// What a column holds.
enum class CellType : uint8_t {
  text,
  integer,
  real,
  decimal,
  boolean,
  date,
  timestamp,
  place,
  list
};

// How delimited rows write quotes. The first three are in the order of the choices of --quotes.
enum class Quotes : uint8_t {
  none,       // they are plain text
  doubled,    // RFC 4180
  backslash,  // also \" and \\ inside quotes, as Spark writes them
  unstated,   // as `doubled`, but signs of the others are faults
};

// How a result is written.
enum class Format : uint8_t { tsv, jsonl, sexp, sqlite };

// A Str that is followed by readable memory, so that it can be copied without a loop.
class PaddedStr : public Str {
 public:
  static constexpr size_t kPadding = 32;

  // Requires that kPadding bytes can be read at `data`, whatever `size` is.
  PaddedStr(const char* data, size_t size) : Str(data, size) {}
};

}  // namespace quern
