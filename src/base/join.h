#pragma once

#include <format>
#include <ranges>
#include <string>

namespace quern {

// Each item as `pattern` formats it, with `separator` between them.
template <std::ranges::input_range Items>
std::string join(const Items& items, std::string_view separator,
                 std::format_string<const std::ranges::range_value_t<Items>&> pattern = "{}") {
  const auto formatted = [&](const auto& item) { return std::format(pattern, item); };
  return {std::from_range,
          items | std::views::transform(formatted) | std::views::join_with(separator)};
}

}  // namespace quern
