#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace quern {

// "; did you mean --top?" if one of the known words is near enough, and else nothing.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& known);

}  // namespace quern
