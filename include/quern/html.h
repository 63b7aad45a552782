#pragma once

#include <quern/types.h>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace quern {

namespace detail {

// The bytes that end a range of HTML, as one bit for each byte of a block of 64.
struct MarkupBits {
  uint64_t text_stops;  // < & CR NUL
  uint64_t name_stops;  // white space / > = NUL, and capitals
  uint64_t quotes;      // "
};

struct Element;

}  // namespace detail

// The HTML standard's tokenizer, with scripting off. It builds no tree, takes linear time, and
// accepts any bytes. Comments and doctypes are passed over.
//
//   for (HtmlTokenizer html(page.html()); html.next();) {
//     if (html.is_start_tag("img")) emit(html.attribute("src").value_or(""), 1);
//   }
class HtmlTokenizer {
 public:
  enum class Token : uint8_t { text, start_tag, end_tag };
  // How an element's content is read. The names are the standard's.
  enum class State : uint8_t { data, rcdata, rawtext, script, plaintext, cdata };

  // For a document in UTF-8, which must outlive the tokenizer. Elements such as `script`, `title`
  // and `svg` change the state as they do in a browser.
  explicit HtmlTokenizer(Str html) : html_(html) {}
  // For the tokenizer on its own: it starts in `state`, as if inside the element `open_element`,
  // and no start tag changes the state.
  HtmlTokenizer(Str html, State state, Str open_element);
  HtmlTokenizer(const HtmlTokenizer&) = delete;

  // Moves to the next token; false at the end. A Str from the last one is no longer valid.
  bool next();

  Token token() const { return token_; }
  bool is_start_tag(Str tag) const { return token_ == Token::start_tag && value_ == tag; }

  // Of a text token, with character references decoded. A run of text may come in several tokens.
  Str text() const { return value_; }

  // Of a tag, in lower case.
  Str name() const { return value_; }
  bool is_self_closing() const { return self_closing_; }
  // Of a tag. `name` is in lower case, and the result is valid until the next call.
  std::optional<Str> attribute(Str name);
  std::map<std::string, std::string> attributes();

  // Whether the token lies in `script`, `style`, `template`, `iframe`, `noembed` or `noframes`.
  bool is_hidden() const { return hidden_by_ != nullptr || templates_ > 0; }
  // Of a tag: false for those, such as `b` and `span`, that may stand inside a word.
  bool ends_word() const;
  // Passes over the content of the element that has just started, if that can hold no tags.
  void skip_raw_text() { at_ = state_ == State::data ? at_ : raw_end_; }

 private:
  static constexpr size_t kWindowBlocks = 64;

  // html_tokenizer.cpp
  template <uint64_t detail::MarkupBits::* kStops>
  size_t find(size_t from);
  size_t find_name_end(size_t from, bool at_equals, bool& is_plain);
  template <typename Visit>
  size_t scan_attributes(size_t from, Visit visit);
  void read_text(size_t end);
  bool read_markup();
  bool read_tag(Token token, size_t name_start);

  // html_elements.cpp
  void enter(State state, Str open_element);
  void open(const detail::Element& element);
  void close(const detail::Element& element);
  bool in_foreign_content() const;
  void leave_foreign_content();

  Str html_;
  size_t at_ = 0;
  State state_ = State::data;
  size_t raw_end_ = 0;  // where a state other than `data` ends

  Token token_ = Token::text;
  Str value_;
  size_t attributes_at_ = 0;
  bool self_closing_ = false;
  const detail::Element* element_ = nullptr;
  std::string rewritten_;  // holds `value_` if it is not in the source
  std::string attribute_;

  bool follows_elements_ = true;
  const detail::Element* hidden_by_ = nullptr;
  size_t templates_ = 0;
  std::vector<const detail::Element*> islands_;  // open SVG and MathML, and HTML inside those

  size_t window_start_ = 0;  // in blocks
  size_t window_size_ = 0;
  std::array<detail::MarkupBits, kWindowBlocks> window_;
};

// The host of an http, https or ftp URL, as the URL standard parses it against `base`: in lower
// case and punycode, without user, port or final dot. Nothing for any other text.
std::optional<std::string> host_of_url(Str url, Str base = {});

// A name that a person or a crawler gave to a host, written as a link's host would be. One that is
// no host name, or just a number, is left as it is.
std::string host_of_name(Str name);

}  // namespace quern
