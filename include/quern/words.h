#pragma once

#include <quern/types.h>

#include <array>
#include <bit>
#include <functional>
#include <iterator>
#include <memory>

namespace quern {

struct WordRule {
  enum class Kind : uint8_t {
    letters,     // Unicode letters and marks, in lower case and NFC; see docs/jobs.md
    whitespace,  // anything but space, tab, LF, CR, form feed and vertical tab, as written
    written,     // the same, but scripts without spaces are split into words
  };

  Kind kind = Kind::letters;
  bool keep_case = false;
  size_t min_length = 1;  // in characters
  // Whether Chinese, Japanese and Korean words are exempt from `min_length`.
  bool keep_short_cjk = false;
  // Whether `letters` and `written` split scripts without spaces, such as Chinese and Thai.
  bool segment = true;
};

// The words of a text. A range that can be walked once; a word is valid until the next one.
class Words {
  // Word i is bytes [bounds[2i], bounds[2i + 1]) of `text`.
  struct Block {
    const char* text;
    const uint32_t* bounds;
    const uint32_t* bounds_end;
  };

 public:
  class Iterator {
   public:
    using value_type = PaddedStr;
    using difference_type = std::ptrdiff_t;

    Iterator(Words& words, const Block& first) : words_(&words), block_(first) {}
    PaddedStr operator*() const {
      return {block_.text + block_.bounds[0], block_.bounds[1] - block_.bounds[0]};
    }
    Iterator& operator++() {
      block_.bounds += 2;
      if (block_.bounds == block_.bounds_end && !words_->rest_.empty()) {
        const Block next = words_->next_block();  // a copy, so that the iterator stays in registers
        block_ = next;
      }
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const {
      return block_.bounds == block_.bounds_end;
    }

   private:
    Words* words_;
    Block block_;
  };

  Words(Str text, const WordRule& rule);
  Words(const Words&) = delete;
  ~Words();

  Iterator begin() { return {*this, next_block()}; }
  static std::default_sentinel_t end() { return {}; }

 private:
  class Scanner;

  // Empty only at the end of the text.
  Block next_block();

  static thread_local std::unique_ptr<Scanner> spare;  // so that a loop over lines allocates once

  Str rest_;
  WordRule rule_;
  std::unique_ptr<Scanner> scanner_;
};

inline Words words(Str text, const WordRule& rule = {}) { return {text, rule}; }

// For cut_long_lines: a long line may be cut between words.
std::function<size_t(Str)> word_breaks(const WordRule& rule = {});

// Takes the first character off a UTF-8 text that is not empty.
inline Str take_character(Str& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const Str character = text.substr(0, lead < 0xC0 ? 1 : std::countl_one(lead));
  text.remove_prefix(character.size());
  return character;
}

// Whether Unicode calls this character a letter. A combining mark is not.
bool is_letter(Str character);

// The offset of the first byte that is not ASCII, or the size of the text.
size_t ascii_prefix(Str text);

// Adds the number of each letter from a to z, in either case, to `counts`.
void count_ascii_letters(Str text, std::array<uint64_t, 26>& counts);

}  // namespace quern
