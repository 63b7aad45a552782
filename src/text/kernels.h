#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace quern {

namespace detail {
struct MarkupBits;
struct ShortNumber;
}  // namespace detail

// Bytes that the word kernel takes to be part of a word.
enum class WordBytes : uint8_t {
  letters,          // ASCII letters, and everything above ASCII
  lowered_letters,  // the same, and ASCII letters are copied in lower case
  not_whitespace,
};

struct WordScan {
  size_t bounds;  // twice the number of words
  bool all_ascii;
};

struct FieldScan {
  size_t fields;
  size_t lines;
  bool is_decorated;  // a field may have quotes or spaces around it
};

// The scanning loops, compiled once for each instruction set. None reads outside its text. One that
// lists offsets may write kOffsetSlack more than it reports.
struct Kernels {
  static constexpr size_t kOffsetSlack = 16;

  const char* name;

  // LF, CRLF and a lone CR count once each.
  size_t (*count_line_ends)(std::string_view text);
  size_t (*count_byte)(std::string_view text, char byte);
  // Adds to the 26 counts of the ASCII letters, in either case.
  void (*count_letters)(std::string_view text, uint64_t* counts);

  // No more than the size of the ASCII at the front, up to a NUL, and not much less.
  size_t (*skip_ascii)(std::string_view text);

  // Lists the offsets of both bytes, and returns their number.
  size_t (*list_either_byte)(std::string_view text, char one, char other, uint32_t* offsets);

  // Copies the text, in whole blocks of 64 bytes, and lists the start and the end of each word.
  WordScan (*list_words)(std::string_view text, WordBytes bytes, char* copy, uint32_t* bounds);

  // Copies the text, as list_words does. Lists each LF and CR, and where each field ends: at one of
  // those, or at the last byte of a separator outside quotes. The separator is one byte, or "::".
  // The lists stop before a line end inside quotes, a quote that does not enclose a whole field,
  // or three colons in a row.
  FieldScan (*list_fields)(std::string_view text, std::string_view separator, char* copy,
                           uint32_t* field_ends, uint32_t* line_ends);

  // Each number comes as the first eight bytes of a field of that size, and is replaced.
  void (*read_short_numbers)(std::span<detail::ShortNumber> numbers, const uint64_t* sizes);

  // The last colon that may end a line such as "123:", or npos. That leaves out the first byte, the
  // separator "::", times and URLs.
  size_t (*find_last_heading_colon)(std::string_view text);

  // As string_view::find, for a needle that is not empty.
  size_t (*find)(std::string_view text, std::string_view needle);
  // The same, but blind to the bit by which ASCII capitals differ, in any byte.
  size_t (*find_in_any_case)(std::string_view text, std::string_view needle);

  // Fills one MarkupBits for each 64 bytes, and one for any rest. Bits past the end are set, so
  // every search stops there.
  void (*classify_markup)(std::string_view html, detail::MarkupBits* blocks);
};

// The sets that this processor can run, fastest first.
std::span<const Kernels> supported_kernels();

// The fastest, unless the environment variable QUERN_VECTORS names another.
const Kernels& chosen_kernels();

inline const Kernels& kernels() {
  static const Kernels& chosen = chosen_kernels();
  return chosen;
}

}  // namespace quern
