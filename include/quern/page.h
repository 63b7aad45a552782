#pragma once

#include <quern/text.h>

#include <span>

namespace quern {

// A page of a crawl: a file, or a record of a WARC or WET file. It and all that it returns are
// valid during the call of the map function. Each part is worked out when it is first asked for.
class Page {
 public:
  // That of the record's target. For a file: the first folder of its path that is a host name under
  // a real top-level domain, or else its own name without .html.
  virtual Str host() const = 0;

  // The record's target; empty for a file.
  virtual Str url() const = 0;

  // The markup, in UTF-8. Empty for a WET record, which has only text.
  virtual Str html() const = 0;

  // What HtmlTokenizer gives outside hidden elements, with a space where tags end a word.
  // `reject` on it names the file and the record's offset.
  virtual Text text() const = 0;

  // The host of each http, https or ftp link, in page order, with repeats. A relative link has one
  // only if the page has a URL or a `base`.
  virtual std::span<const Str> link_hosts() const = 0;

 protected:
  ~Page() = default;
};

}  // namespace quern
