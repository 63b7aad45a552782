#pragma once

#include <quern/types.h>

#include <string>

namespace quern {

// The NFC form of valid UTF-8, in linear time.
std::string to_nfc(Str text);

}  // namespace quern
