#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace quern {

inline constexpr size_t kKiB = size_t{1} << 10;
inline constexpr size_t kMiB = size_t{1} << 20;
inline constexpr size_t kGiB = size_t{1} << 30;
inline constexpr size_t kHugePage = 2 * kMiB;

// "812 bytes", "8.3 kB", "256 MB".
std::string format_size(uint64_t bytes);

// "1 file", "12,345 files".
std::string format_count(uint64_t count, std::string_view noun);

// "12,345".
std::string format_count(uint64_t count);
std::string format_total(int64_t total);

// "0.004 s", "12.3 s", "9 min", "2.5 h", with no more places than `resolution` calls for.
std::string format_duration(uint64_t microseconds, uint64_t resolution = 1000);

}  // namespace quern
