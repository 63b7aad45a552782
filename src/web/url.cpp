#include "web/url.h"

#include <quern/html.h>

#include "base/ascii.h"
#include "web/url_host.h"

namespace quern {
namespace {

using Scheme = Site::Scheme;

bool is_slash(char c) { return c == '/' || c == '\\'; }
bool is_tab_or_line_end(char c) { return c == '\t' || c == '\n' || c == '\r'; }

// `storage` is used only if bytes have to go from the middle.
Str cleaned(Str url, std::string& storage) {
  while (!url.empty() && static_cast<uint8_t>(url.front()) <= ' ') url.remove_prefix(1);
  while (!url.empty() && static_cast<uint8_t>(url.back()) <= ' ') url.remove_suffix(1);
  uint8_t least = UINT8_MAX;
  for (const char c : url) least = std::min(least, static_cast<uint8_t>(c));
  if (least >= ' ') return url;
  storage = url;
  std::erase_if(storage, is_tab_or_line_end);
  return storage;
}

std::optional<Scheme> take_scheme(Str& url) {
  if (url.empty() || !ascii::is_letter(url.front())) return std::nullopt;
  const Str name(url.begin(), std::ranges::find_if_not(url, [](char c) {
                   return ascii::is_alphanumeric(c) || c == '+' || c == '-' || c == '.';
                 }));
  if (!url.substr(name.size()).starts_with(':')) return std::nullopt;
  url.remove_prefix(name.size() + 1);
  if (ascii::equals(name, "https")) return Scheme::https;
  if (ascii::equals(name, "http")) return Scheme::http;
  return ascii::equals(name, "ftp") ? Scheme::ftp : Scheme::other;
}

bool is_port(Str digits) {
  unsigned port = 0;
  return std::ranges::all_of(digits, [&](char c) {
    port = port * 10 + ascii::digit_value(c);
    return ascii::is_digit(c) && port <= UINT16_MAX;
  });
}

// `rest` is what follows the scheme.
std::optional<std::string> host_of_authority(Str rest) {
  const auto* const start = std::ranges::find_if_not(rest, is_slash);
  Str host(start, std::find_if(start, rest.end(),
                               [](char c) { return is_slash(c) || c == '?' || c == '#'; }));
  host.remove_prefix(host.rfind('@') + 1);
  const size_t colon = host.find(':', host.starts_with('[') ? host.find(']') : 0);
  if (colon != Str::npos && !is_port(host.substr(colon + 1))) return std::nullopt;
  auto parsed = parse_host(host.substr(0, colon));
  if (parsed && parsed->ends_with('.')) parsed->pop_back();
  return parsed;
}

}  // namespace

std::optional<Site> UrlResolver::resolve(Str url, const Site& base) {
  std::string storage;
  url = cleaned(url, storage);
  const Scheme scheme = take_scheme(url).value_or(base.scheme);
  if (scheme == Scheme::other) return Site{};
  const bool has_two_slashes = url.size() >= 2 && is_slash(url[0]) && is_slash(url[1]);
  if (scheme == base.scheme && !has_two_slashes) return base;
  auto host = host_of_authority(url);
  if (!host) return std::nullopt;
  return Site{scheme, hosts_.emplace_front(std::move(*host))};
}

std::optional<std::string> host_of_url(Str url, Str base) {
  UrlResolver urls;
  const auto site = urls.resolve(url, urls.resolve(base).value_or(Site{}));
  if (!site || site->host.empty()) return std::nullopt;
  return std::string(site->host);
}

// A port is allowed, since wget names a folder host:port.
std::string host_of_name(Str name) {
  const bool is_name =
      name.find_first_of("/\\?#@") == Str::npos && !std::ranges::all_of(name, ascii::is_digit);
  return (is_name ? host_of_authority(name) : std::nullopt).value_or(std::string(name));
}

}  // namespace quern
