#pragma once

#include <vector>

#include "hadoop/streaming/config/properties.h"
#include "storage/input_files.h"

namespace quern::streaming {

// The path in "file:/path" or "file:///path", or a plain path. Any other scheme is a UsageError.
std::string local_path(Str uri);

// "file:/absolute/path", as Hadoop writes it.
std::string file_uri(const std::string& path);

// The files that -input names: each value is a list of globs. They come in the order given, and
// those of one glob or folder in byte order. Throws an Error where Hadoop would refuse the job.
std::vector<InputFile> find_input_files(const std::vector<std::string>& inputs,
                                        const Properties& properties);

}  // namespace quern::streaming
