#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quern {

// What a user typed after an option. Each reading throws a UsageError that says what is allowed.
struct OptionValue {
  std::string names;
  std::string text;

  bool flag() const;
  uint64_t count(uint64_t least, uint64_t most) const;
  double number() const;
  // Bytes, or K, M, G or T of them, in powers of 1,024.
  uint64_t size(uint64_t least) const;
  // The index of the choice.
  size_t choice(const std::vector<std::string>& choices) const;
  const std::string& path() const;
  // KEY=VALUE.
  std::pair<std::string, std::string> assignment() const;

 private:
  [[noreturn]] void refuse(const std::string& expected, const std::string& hint = {}) const;
};

}  // namespace quern
