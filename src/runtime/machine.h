#pragma once

#include <cstdint>
#include <filesystem>

namespace quern {

// What this process may use: the machine, less CPU affinity and the limits of its cgroups (version
// 1 or 2). `root` is where /proc and /sys are found.
unsigned usable_cpus(const std::filesystem::path& root = "/");
uint64_t usable_memory(const std::filesystem::path& root = "/");

// `wanted` threads, or one for each usable CPU if that is 0; but no more than can each keep so many
// files open.
unsigned usable_threads(unsigned wanted, unsigned files_each);

}  // namespace quern
