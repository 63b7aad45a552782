#pragma once

#include <quern/types.h>

#include <string>

// How the HTML standard finds a page's encoding. Names are those of the Encoding standard, in lower
// case, and are empty where there is none.

namespace quern {

// From the value of a Content-Type header.
Str encoding_of_content_type(Str content_type);

// From the first `meta` element that names one, however far into the page.
Str encoding_of_meta(Str html);

// The page in UTF-8, with U+FFFD for broken bytes. A byte-order mark comes first; then `given`, an
// encoding from outside the page; then `meta`; then UTF-8 if valid, else windows-1252.
// The result lies in `bytes` or in `storage`.
Str decode_page(Str bytes, Str given, std::string& storage);

}  // namespace quern
