#pragma once

#include <quern/types.h>

#include <forward_list>
#include <optional>
#include <string>

namespace quern {

// As much of a URL as the hosts of links depend on.
struct Site {
  enum class Scheme : uint8_t { other, http, https, ftp };

  Scheme scheme = Scheme::other;
  Str host;  // without a final dot; empty for another scheme, or if it is not known
};

// Owns the hosts of the sites that it returns. A relative URL shares that of its base.
class UrlResolver {
 public:
  // Nothing if the URL standard rejects the URL. One with another scheme is not checked.
  std::optional<Site> resolve(Str url, const Site& base = {});

 private:
  std::forward_list<std::string> hosts_;
};

}  // namespace quern
