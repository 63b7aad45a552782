#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace quern {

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

// The scanning loops, compiled once for each instruction set. None reads outside its text. One that
// lists offsets may write kOffsetSlack more than it reports.
struct Kernels {
  static constexpr size_t kOffsetSlack = 16;

  const char* name;

  // LF, CRLF and a lone CR count once each.
  size_t (*count_line_ends)(std::string_view text);
  size_t (*count_byte)(std::string_view text, char byte);

  // Lists the offsets of both bytes, and returns their number.
  size_t (*list_either_byte)(std::string_view text, char one, char other, uint32_t* offsets);

  // Copies the text, in whole blocks of 64 bytes, and lists the start and the end of each word.
  WordScan (*list_words)(std::string_view text, WordBytes bytes, char* copy, uint32_t* bounds);

  // As string_view::find, for a needle that is not empty.
  size_t (*find)(std::string_view text, std::string_view needle);
};

// The sets that this processor can run, fastest first.
std::span<const Kernels> supported_kernels();

inline const Kernels& kernels() {
  static const Kernels& fastest = supported_kernels().front();
  return fastest;
}

}  // namespace quern
