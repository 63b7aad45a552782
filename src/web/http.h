#pragma once

#include <quern/types.h>

#include <string>

// Messages as HTTP frames them, and as WARC does after it. Lines end in CRLF or LF.

namespace quern {

// The size of the first line and the fields, up to and including the blank line; npos without one.
size_t header_size(Str message);

// A response without the interim ones, such as 100 Continue, that come before the final one.
Str final_response(Str response);

// The trimmed value of the first field of this name, which is in lower case. Empty if there is
// none.
Str header_field(Str header, Str name);

// Whether a Content-Type, its parameters aside, is `type`.
bool is_media_type(Str content_type, Str type);

// Undoes chunking and compression, as far as the body is sound. Stops once it is over `limit`
// bytes. Crawlers often store a body decoded and keep the header, so one that is not coded as the
// header says is taken as it is. The result lies in `body` or in `storage`.
Str decode_body(Str header, Str body, size_t limit, std::string& storage);

}  // namespace quern
