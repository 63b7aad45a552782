#pragma once

#include <quern/types.h>

#include <string>

#include "storage/input_files.h"

// What a crawl's files are, by their names and first bytes.

namespace quern {

// By its suffix: a WARC, WET, WAT or ARC file, compressed or not.
bool is_web_archive(const std::string& path);

// These throw an Error that names the format: if a file's first bytes are those of ARC, and if a
// WARC record is one of a WAT file.
void refuse_arc(Str head, const InputFile& input);
void refuse_wat(Str warc_header, Str block, const InputFile& input);

// By its suffix, any ?query aside: a script, a style sheet, JSON, XML or robots.txt.
bool is_page_asset(const std::string& path);

// Whether the first bytes are those of an image, an archive or the like.
bool looks_binary(Str head);
bool starts_with_markup(Str head);

// The host of a page that is a file of its own.
std::string host_of_file(const InputFile& file);

}  // namespace quern
