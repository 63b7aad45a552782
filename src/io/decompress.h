#pragma once

#include <memory>
#include <string>

#include "io/byte_stream.h"

namespace quern {

// Whether the path ends in a compression suffix, in any letter case.
bool is_compressed(const std::string& path);

// Decompresses every member of `stored` as the path's suffix says. Without such a suffix, returns
// `stored` itself. Data that is damaged or cut short is an Error.
std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> stored, const std::string& path);

}  // namespace quern
