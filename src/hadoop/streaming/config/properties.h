#pragma once

#include <quern/types.h>

#include <map>
#include <optional>
#include <string>

namespace quern::streaming {

// A job's configuration. One that is set by an old name is kept under its new one, and `${name}`
// in a value stands for another property. A value of the wrong kind is a UsageError.
class Properties {
 public:
  void set(Str name, Str value);
  void set_default(Str name, Str value);

  // Reads a file like Hadoop's *-site.xml.
  void load(const std::string& path);

  // An empty value counts as none.
  std::optional<std::string> find(Str name) const;
  std::string text(Str name, Str fallback = "") const;
  bool flag(Str name, bool fallback) const;
  uint64_t count(Str name, uint64_t fallback, uint64_t least = 0, uint64_t most = INT64_MAX) const;

  std::map<std::string, std::string> all() const;

 private:
  std::string expand(std::string value) const;

  std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace quern::streaming
