#pragma once

#include <quern/detail/bytes.h>
#include <quern/html.h>

// What the tokenizer has to know about elements, in place of a tree.

namespace quern::detail {

struct Element {
  enum Trait : uint8_t {
    in_word = 1,         // its tags do not end a word
    hides = 2,           // its content is not text of the page
    is_template = 4,     // likewise, but it nests
    foreign = 8,         // starts SVG or MathML
    holds_html = 16,     // inside those, its content is HTML again
    never_foreign = 32,  // inside those, it ends them
  };

  Str name;
  int traits = 0;
  HtmlTokenizer::State content = HtmlTokenizer::State::data;

  bool is(int trait) const { return (traits & trait) != 0; }
};

// Null for an element with nothing special about it. `first_bytes` are the first eight of the
// name, padded with zeros.
const Element* find_element(Str name, uint64_t first_bytes);

}  // namespace quern::detail
