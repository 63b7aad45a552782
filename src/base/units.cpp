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

std::string format_duration(uint64_t microseconds, uint64_t resolution) {
  const double seconds = static_cast<double>(microseconds) / 1e6;
  if (seconds >= 6000) return std::format("{:.1f} h", seconds / 3600);
  if (seconds >= 300) return std::format("{:.0f} min", seconds / 60);
  if (seconds >= 100 || resolution >= 1'000'000) return std::format("{:.0f} s", seconds);
  if (seconds >= 1) return std::format("{:.1f} s", seconds);
  if (resolution >= 1000) return std::format("{:.3f} s", seconds);
  return microseconds < 1000 ? std::format("{} µs", microseconds)
                             : std::format("{:.4g} ms", seconds * 1000);
}

}  // namespace quern
