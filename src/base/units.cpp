#include "base/units.h"

#include <array>
#include <format>

namespace quern {

std::string format_size(uint64_t bytes) {
  if (bytes < 1000) return format_count(bytes, "byte");
  constexpr std::array kUnits{"kB", "MB", "GB", "TB", "PB"};
  size_t unit = 0;
  double amount = static_cast<double>(bytes) / 1000;
  for (; amount >= 999.5 && unit + 1 < kUnits.size(); ++unit) amount /= 1000;
  return amount < 9.95 ? std::format("{:.1f} {}", amount, kUnits[unit])
                       : std::format("{:.0f} {}", amount, kUnits[unit]);
}

std::string format_count(uint64_t count, std::string_view noun) {
  return std::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_count(uint64_t count) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string format_total(int64_t total) {
  const auto bits = static_cast<uint64_t>(total);
  return total < 0 ? '-' + format_count(0 - bits) : format_count(bits);
}

std::string format_seconds(uint64_t microseconds) {
  const double seconds = static_cast<double>(microseconds) / 1e6;
  return seconds < 1 ? std::format("{:.3f} s", seconds) : std::format("{:.1f} s", seconds);
}

}  // namespace quern
