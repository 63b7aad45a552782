#include "web/page_content.h"

#include <quern/detail/bytes.h>
#include <quern/html.h>

namespace quern {
namespace {

using Token = HtmlTokenizer::Token;

// Calls `visit(tokenizer)` for each start tag that is part of the page, while it returns true.
template <typename Visit>
void for_each_start_tag(Str html, Visit visit) {
  for (HtmlTokenizer tokens(html); tokens.next(); tokens.skip_raw_text()) {
    if (tokens.token() == Token::start_tag && !tokens.is_hidden() && !visit(tokens)) return;
  }
}

}  // namespace

void append_page_text(Str html, ByteLog& text) {
  text.reserve(html.size());
  bool word_has_ended = true;
  for (HtmlTokenizer tokens(html); tokens.next();) {
    if (tokens.token() != Token::text) {
      if (tokens.is_hidden()) tokens.skip_raw_text();
      word_has_ended |= tokens.ends_word();
    } else if (!tokens.is_hidden()) {
      const Str piece = tokens.text();
      char* out = text.reserve(piece.size() + 1);
      *out = ' ';
      out += word_has_ended && text.size() > 0 ? 1 : 0;
      text.set_end(detail::put_bytes(out, piece));
      word_has_ended = false;
    }
  }
}

std::vector<Str> page_link_hosts(Str html, Str url, UrlResolver& urls) {
  // A saved page came from the web, so //host/ has a host even where the page's own is not known.
  Site base = urls.resolve(url).value_or(Site{});
  if (base.host.empty()) base.scheme = Site::Scheme::http;

  std::vector<Str> hosts;
  const auto add_link = [&](HtmlTokenizer& tag) {
    const auto href = tag.name() == "a" ? tag.attribute("href") : std::nullopt;
    const auto site = href ? urls.resolve(*href, base) : std::nullopt;
    if (site && !site->host.empty()) hosts.push_back(site->host);
    return true;
  };
  bool has_base = false;
  for_each_start_tag(html, [&](HtmlTokenizer& tag) {
    const auto href = tag.name() == "base" ? tag.attribute("href") : std::nullopt;
    if (!href) return add_link(tag);
    base = urls.resolve(*href, base).value_or(base);
    has_base = true;
    return false;
  });
  if (has_base) {  // the first one counts, also for the links before it
    hosts.clear();
    for_each_start_tag(html, add_link);
  }
  return hosts;
}

}  // namespace quern
