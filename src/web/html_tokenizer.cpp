#include <quern/html.h>

#include <bit>
#include <utility>

#include "base/ascii.h"
#include "text/kernels.h"
#include "web/html_elements.h"
#include "web/html_references.h"

namespace quern {
namespace {

using detail::MarkupBits;

constexpr size_t kBlock = 64;

Str rewrite_name(Str raw, std::string& out) {
  out.clear();
  for (const char c : raw) {
    if (c == '\0') {
      out += kReplacementCharacter;
    } else {
      out += ascii::lower(c);
    }
  }
  return out;
}

Str rewrite_value(Str raw, std::string& out) {
  const auto is_special = [](char c) { return c == '&' || c == '\r' || c == '\0'; };
  uint8_t has_special = 0;  // no early exit, so that the loop is vectorised
  for (const char c : raw) has_special |= static_cast<uint8_t>(is_special(c));
  if (has_special == 0) return raw;
  out.clear();
  for (size_t used = 0; !raw.empty(); raw.remove_prefix(used)) {
    used = raw.starts_with("\r\n") ? 2 : 1;
    if (raw.front() == '&') {
      used = decode_reference(raw, true, out);
    } else if (raw.front() == '\0') {
      out += kReplacementCharacter;
    } else {
      out += raw.front() == '\r' ? '\n' : raw.front();
    }
  }
  return out;
}

// Where the text after the first '>' begins.
size_t past_bracket(Str html, size_t from) {
  return std::min(html.find('>', from), html.size() - 1) + 1;
}

size_t past_comment(Str html, size_t body_start) {
  size_t end = body_start;
  while ((end = past_bracket(html, end)) < html.size()) {
    const Str body = html.substr(body_start, end - body_start);
    if (body == ">" || body == "->" || body.ends_with("-->") || body.ends_with("--!>")) break;
  }
  return end;
}

}  // namespace

HtmlTokenizer::HtmlTokenizer(Str html, State state, Str open_element)
    : html_(html), follows_elements_(false) {
  enter(state, open_element);
}

// The first of the stops at or after `from`, or the end. The kernel classifies a window at a time.
template <uint64_t MarkupBits::* kStops>
[[gnu::always_inline]] inline size_t HtmlTokenizer::find(size_t from) {
  for (; from < html_.size(); from = (from / kBlock + 1) * kBlock) {
    const size_t block = from / kBlock;
    if (block - window_start_ >= window_size_) [[unlikely]] {
      kernels().classify_markup(html_.substr(block * kBlock, kWindowBlocks * kBlock),
                                window_.data());
      window_start_ = block;
      window_size_ = kWindowBlocks;
    }
    const uint64_t stops = window_[block - window_start_].*kStops >> (from % kBlock);
    if (stops != 0) return from + std::countr_zero(stops);
  }
  return html_.size();
}

// Clears `is_plain` if the name may need rewriting.
[[gnu::always_inline]] inline size_t HtmlTokenizer::find_name_end(size_t from, bool at_equals,
                                                                  bool& is_plain) {
  for (;; ++from, is_plain = false) {
    from = find<&MarkupBits::name_stops>(from);
    if (from == html_.size()) return from;
    const char c = html_[from];
    if (c == '=' ? at_equals : c != '\0' && c < 'A') return from;
  }
}

// Calls `visit(raw name, raw value)` for each attribute. Returns the offset past the tag, or
// npos if the input ends first.
template <typename Visit>
[[gnu::always_inline]] inline size_t HtmlTokenizer::scan_attributes(size_t from, Visit visit) {
  const Str html = html_;
  size_t at = from;
  const auto skip_spaces = [&] {
    while (at < html.size() && ascii::is_space(html[at])) ++at;
    return at < html.size();
  };
  self_closing_ = false;
  while (skip_spaces()) {
    if (html[at] == '>') return at + 1;
    if (html[at] == '/') {
      self_closing_ = html.substr(++at).starts_with('>');
      continue;
    }
    bool is_plain = true;
    const size_t name_start = std::exchange(at, find_name_end(at + 1, true, is_plain));
    const Str name(&html[name_start], at - name_start);
    Str value;
    if (skip_spaces() && html[at] == '=') {
      ++at;
      if (!skip_spaces()) break;
      const char quote = html[at];
      const size_t start = at;
      if (quote == '"' || quote == '\'') {
        at = quote == '"' ? find<&MarkupBits::quotes>(at + 1) : html.find(quote, at + 1);
        if (at >= html.size()) break;
        value = Str(&html[start + 1], at++ - start - 1);
      } else {
        while (at < html.size() && html[at] != '>' && !ascii::is_space(html[at])) ++at;
        value = Str(&html[start], at - start);
      }
    }
    visit(name, value);
  }
  return Str::npos;
}

bool HtmlTokenizer::read_tag(Token token, size_t name_start) {
  bool is_plain = true;
  attributes_at_ = find_name_end(name_start, false, is_plain);
  at_ = scan_attributes(attributes_at_, [](Str /*name*/, Str /*value*/) {});
  if (at_ == Str::npos) return false;
  token_ = token;
  value_ = Str(&html_[name_start], attributes_at_ - name_start);

  uint64_t first_bytes = 0;
  if (is_plain && name_start + sizeof first_bytes <= html_.size()) [[likely]] {
    first_bytes = detail::load<uint64_t>(value_.data()) &
                  ~uint64_t{0} >> (64 - 8 * std::min(value_.size(), sizeof first_bytes));
  } else {
    value_ = rewrite_name(value_, rewritten_);
    value_.copy(reinterpret_cast<char*>(&first_bytes), sizeof first_bytes);
  }
  element_ = detail::find_element(value_, first_bytes);
  if (element_ != nullptr && follows_elements_) {
    token == Token::start_tag ? open(*element_) : close(*element_);
  }
  return true;
}

// At a '<'. False if what follows gives no token.
bool HtmlTokenizer::read_markup() {
  const Str rest = html_.substr(at_ + 1);
  const size_t slashes = rest.starts_with('/') ? 1 : 0;
  if (rest.size() > slashes && ascii::is_letter(rest[slashes])) [[likely]] {
    return read_tag(slashes > 0 ? Token::end_tag : Token::start_tag, at_ + 1 + slashes);
  }
  if (rest.starts_with("!--")) {
    at_ = past_comment(html_, at_ + Str("<!--").size());
  } else if (rest.starts_with("![CDATA[") && !islands_.empty()) {
    at_ += Str("<![CDATA[").size();
    enter(State::cdata, {});
  } else if (rest.starts_with('!') || rest.starts_with('?') || (slashes > 0 && rest.size() > 1)) {
    at_ = past_bracket(html_, at_);
  } else {
    read_text(html_.size());
    return true;
  }
  return false;
}

void HtmlTokenizer::read_text(size_t end) {
  token_ = Token::text;
  const char first = html_[at_];
  if (first == '&' && (state_ == State::data || state_ == State::rcdata)) {
    rewritten_.clear();
    at_ += decode_reference(html_.substr(at_, end - at_), false, rewritten_);
    value_ = rewritten_;
  } else if (first == '\0' && state_ != State::data && state_ != State::cdata) {
    ++at_;
    value_ = kReplacementCharacter;
  } else if (first == '\r' && !html_.substr(at_).starts_with("\r\n")) {
    ++at_;
    value_ = "\n";
  } else {
    const size_t start = first == '\r' ? at_ + 1 : at_;
    at_ = std::min(find<&MarkupBits::text_stops>(start + 1), end);
    value_ = Str(&html_[start], at_ - start);
  }
}

bool HtmlTokenizer::next() {
  while (at_ < html_.size()) {
    if (state_ == State::data) [[likely]] {
      if (html_[at_] != '<') {
        read_text(html_.size());
        return true;
      }
      if (read_markup()) return true;
    } else if (at_ < raw_end_) {
      read_text(raw_end_);
      return true;
    } else if (std::exchange(state_, State::data) == State::cdata) {
      at_ += Str("]]>").size();
    }
  }
  return false;
}

std::optional<Str> HtmlTokenizer::attribute(Str name) {
  std::optional<Str> first;
  scan_attributes(attributes_at_, [&](Str raw_name, Str raw_value) {
    if (first) return;
    // A zero byte makes a name longer.
    const bool may_grow = raw_name.size() < name.size() && raw_name.contains('\0');
    if (ascii::equals(may_grow ? rewrite_name(raw_name, attribute_) : raw_name, name))
      first = raw_value;
  });
  if (first) first = rewrite_value(*first, attribute_);
  return first;
}

std::map<std::string, std::string> HtmlTokenizer::attributes() {
  std::map<std::string, std::string> all;
  std::string name;
  scan_attributes(attributes_at_, [&](Str raw_name, Str raw_value) {
    all.emplace(rewrite_name(raw_name, name), rewrite_value(raw_value, attribute_));
  });
  return all;
}

}  // namespace quern
