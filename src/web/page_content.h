#pragma once

#include <quern/types.h>

#include <vector>

#include "runtime/buffer.h"
#include "web/url.h"

// What a reader sees of a page in UTF-8. See <quern/page.h> for the rules.

namespace quern {

void append_page_text(Str html, ByteLog& text);

// `url` is the page's own, or empty if that is not known. The hosts live as long as `urls`.
std::vector<Str> page_link_hosts(Str html, Str url, UrlResolver& urls);

}  // namespace quern
