#pragma once

#include <quern/types.h>

#include <optional>
#include <string>

namespace quern {

// As much of a URL as the hosts of links depend on.
struct Site {
  enum class Scheme : uint8_t { other, http, https, ftp };

  Scheme scheme = Scheme::other;
  std::string host;  // without a final dot; empty for another scheme, or if it is not known
};

// Nothing if the URL standard rejects the URL. One with another scheme is not checked.
std::optional<Site> resolve_url(Str url, const Site& base);

}  // namespace quern
