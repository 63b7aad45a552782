#include "web/html_elements.h"

#include "base/ascii.h"

namespace quern {
namespace {

using detail::Element;
using State = HtmlTokenizer::State;
using enum Element::Trait;

// Elements that are alike, with their names parted by spaces.
using Kind = Element;
constexpr std::array kKinds{
    Kind{"abbr bdi bdo cite data del dfn font ins kbd mark samp time wbr", in_word},
    Kind{"b big code em i nobr s small span strike strong sub sup tt u var",
         in_word | never_foreign},
    Kind{"blockquote body br center dd div dl dt embed h1 h2 h3 h4 h5 h6 head hr img li listing "
         "menu meta ol p pre ruby table ul",
         never_foreign},
    Kind{"desc foreignobject mi mn mo ms mtext", holds_html},
    Kind{"math svg", foreign},
    Kind{"template", is_template},
    Kind{"script", hides, State::script},
    Kind{"iframe noembed noframes style", hides, State::rawtext},
    Kind{"xmp", 0, State::rawtext},
    Kind{"textarea", 0, State::rcdata},
    Kind{"title", holds_html, State::rcdata},
    Kind{"plaintext", 0, State::plaintext},
};

// Open addressing, by the first eight bytes of the name.
struct ElementTable {
  static constexpr size_t kSlots = 1024;
  static constexpr size_t slot_of(uint64_t key) { return key * 0x9E3779B97F4A7C15 >> 54; }

  std::array<uint8_t, kSlots> slots{};  // 0 is free
  std::array<uint64_t, 128> keys{};
  std::array<Element, 128> elements{};
};

constexpr ElementTable kTable = [] {
  ElementTable table;
  uint8_t count = 0;
  for (Kind kind : kKinds) {
    while (!kind.name.empty()) {
      const Str name = ascii::take_until(kind.name, ' ');
      table.elements[++count] = {name, kind.traits, kind.content};
      uint64_t& key = table.keys[count];
      for (size_t i = std::min<size_t>(name.size(), 8); i-- > 0;) key = key << 8 | name[i];
      size_t slot = ElementTable::slot_of(key);
      while (table.slots[slot] != 0) slot = (slot + 1) % ElementTable::kSlots;
      table.slots[slot] = count;
    }
  }
  return table;
}();

// Whether `html` starts with `opening` and then the whole tag name.
bool starts_with_tag(Str html, Str opening, Str name) {
  const size_t size = opening.size() + name.size();
  return html.size() > size && html.starts_with(opening) && !name.empty() &&
         ascii::starts_with(html.substr(opening.size()), name) &&
         (ascii::is_space(html[size]) || html[size] == '/' || html[size] == '>');
}

size_t find_end_tag(Str html, size_t at, Str name) {
  while ((at = html.find('<', at)) != Str::npos && !starts_with_tag(html.substr(at), "</", name)) {
    ++at;
  }
  return at;
}

// After "<!--", a script may hold "<script>...</script>" without ending, until the next "-->".
size_t find_script_end(Str html, size_t at, Str name) {
  enum class Escape : uint8_t { none, once, twice } escape = Escape::none;
  for (;; ++at) {
    at = escape == Escape::none ? html.find('<', at) : html.find_first_of("<>", at);
    if (at == Str::npos) return at;
    const Str rest = html.substr(at);
    if (rest.front() == '>') {
      if (html.substr(0, at).ends_with("--")) escape = Escape::none;
    } else if (escape == Escape::twice) {
      if (starts_with_tag(rest, "</", "script")) escape = Escape::once;
    } else if (starts_with_tag(rest, "</", name)) {
      return at;
    } else if (escape == Escape::none) {
      if (rest.starts_with("<!--")) escape = Escape::once;
    } else if (starts_with_tag(rest, "<", "script")) {
      escape = Escape::twice;
    }
  }
}

}  // namespace

const Element* detail::find_element(Str name, uint64_t first_bytes) {
  for (size_t slot = ElementTable::slot_of(first_bytes);;
       slot = (slot + 1) % ElementTable::kSlots) {
    const uint8_t index = kTable.slots[slot];
    if (index == 0) return nullptr;
    const Element& element = kTable.elements[index];
    if (kTable.keys[index] == first_bytes && (name.size() < 8 || name == element.name)) {
      return &element;
    }
  }
}

bool HtmlTokenizer::ends_word() const { return element_ == nullptr || !element_->is(in_word); }

void HtmlTokenizer::enter(State state, Str open_element) {
  state_ = state;
  size_t end = Str::npos;
  if (state == State::script) end = find_script_end(html_, at_, open_element);
  if (state == State::rcdata || state == State::rawtext)
    end = find_end_tag(html_, at_, open_element);
  if (state == State::cdata) end = html_.find("]]>", at_);
  raw_end_ = std::min(end, html_.size());
}

bool HtmlTokenizer::in_foreign_content() const {
  return !islands_.empty() && islands_.back()->is(foreign);
}

void HtmlTokenizer::leave_foreign_content() {
  for (; in_foreign_content(); islands_.pop_back()) hidden_by_ = nullptr;
}

void HtmlTokenizer::open(const Element& element) {
  if (element.is(never_foreign)) {
    leave_foreign_content();
    return;
  }
  const bool is_foreign = element.is(foreign) || in_foreign_content();
  if (is_foreign && self_closing_) return;  // HTML ignores the slash
  if (is_foreign && element.is(foreign | holds_html)) islands_.push_back(&element);
  if (!is_foreign && element.content != State::data) enter(element.content, element.name);
  if (element.is(hides) && hidden_by_ == nullptr) hidden_by_ = &element;
  if (element.is(is_template)) ++templates_;
}

void HtmlTokenizer::close(const Element& element) {
  if (&element == hidden_by_) hidden_by_ = nullptr;
  if (element.is(is_template) && templates_ > 0) --templates_;
  if (islands_.empty()) return;
  if (element.is(never_foreign)) leave_foreign_content();
  // An island's end tag also closes a `title` or the like that was left open in it.
  if (element.is(foreign) && !in_foreign_content()) islands_.pop_back();
  if (islands_.empty() || islands_.back() != &element) return;
  islands_.pop_back();
  hidden_by_ = nullptr;
}

}  // namespace quern
