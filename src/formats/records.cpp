#include <quern/records.h>

#include <format>
#include <ranges>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/units.h"

namespace quern::detail {

void match_columns(std::vector<Column>& columns, std::initializer_list<bool> are_numbers) {
  if (columns.size() != are_numbers.size()) {
    fail("the job names {} for a type with {}", format_count(columns.size(), "column"),
         format_count(are_numbers.size(), "member"));
  }
  for (auto [column, is_number] : std::views::zip(columns, are_numbers)) {
    column.holds_numbers |= is_number;
  }
}

std::optional<bool> parse_bool(Str text) {
  const auto is_any_of = [&](std::initializer_list<Str> words) {
    return std::ranges::any_of(words, [&](Str word) { return ascii::equals(text, word); });
  };
  if (is_any_of({"true", "t", "yes", "y", "1"})) return true;
  if (is_any_of({"false", "f", "no", "n", "0"})) return false;
  return std::nullopt;
}

void reject_field(const Row& row, size_t column, const Column& name, Str form) {
  const Str first_name = Str(name.names).substr(0, name.names.find('|'));
  row.reject(row[column].empty() ? std::format("the {} is missing; fill it in", first_name)
                                 : std::format("the {} is {:?}, but must be {}", first_name,
                                               row[column].substr(0, 40), form));
}

}  // namespace quern::detail
