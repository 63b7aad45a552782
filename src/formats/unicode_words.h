#pragma once

#include <string>
#include <string_view>

namespace quern {

// The slow path of the `letters` rule, for a stretch of text that holds more than ASCII.
class UnicodeWords {
 public:
  // Takes the next word off the front of `text`, and returns it in its final form, valid until the
  // next call. It is empty only if no word is left.
  std::string_view take_word(std::string_view& text, bool lower);

 private:
  std::string_view convert_with_icu(std::string_view written, bool lower);

  std::string word_;
  std::string scratch_;
};

}  // namespace quern
