#pragma once

#include <string_view>

#include "storage/file_list.h"

// Formats that would give nonsense if they were read as lines, known by their first bytes.

namespace quern {

// How many of a file's first bytes say what it is.
inline constexpr size_t kHeadSize = 512;

// Whether there is a control character that text does not use: a binary data byte of the MIME
// Sniffing standard.
bool has_binary_bytes(std::string_view bytes);

// Whether these are the first bytes of an archive, a table such as Parquet, or a compression that
// cannot be read.
bool is_binary_format(std::string_view head);
// If so, throws an Error that names the format and the remedy.
void refuse_binary_format(std::string_view head, const InputFile& input);

}  // namespace quern
