#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace quern::cluster {

// Empty if the file cannot be read, as happens to those in /proc at any moment.
std::string read_text(const std::filesystem::path& path);

// Replaces what the file holds.
void write_text(const std::filesystem::path& path, std::string_view text);

// A log's name and last lines, to end an error message with.
std::string end_of_log(const std::filesystem::path& path);

}  // namespace quern::cluster
