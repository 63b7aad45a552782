#include "base/option_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/join.h"
#include "base/suggestion.h"
#include "base/units.h"

namespace quern {
namespace {

// Reads a number from the front of `text`, and returns what follows it, or null.
template <typename Number>
const char* read_number(const std::string& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() ? end : nullptr;
}

}  // namespace

void OptionValue::refuse(const std::string& expected, const std::string& hint) const {
  fail<UsageError>("{} takes {}, not '{}'{}", names.substr(names.rfind(',') + 1), expected, text,
                   hint);
}

bool OptionValue::flag() const { return choice({"false", "true"}) == 1; }

uint64_t OptionValue::count(uint64_t least, uint64_t most) const {
  uint64_t value = 0;
  const char* rest = read_number(text, value);
  if (rest != nullptr && *rest == '\0' && value >= least && value <= most) return value;
  refuse(most == UINT64_MAX ? std::format("a whole number of {} or more", least)
                            : std::format("a whole number from {} to {}", least, most));
}

double OptionValue::number() const {
  double value = 0;
  const char* rest = read_number(text, value);
  if (rest == nullptr || *rest != '\0' || !std::isfinite(value)) refuse("a number");
  return value;
}

uint64_t OptionValue::size(uint64_t least) const {
  double amount = 0;
  const char* unit = read_number(text, amount);
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    if (unit == nullptr || !(amount < 0x1p60)) break;
    const bool matches = ascii::equals(unit, prefix) || ascii::equals(unit, prefix + "B") ||
                         ascii::equals(unit, prefix + "iB");
    if (matches && amount >= static_cast<double>(least)) return static_cast<uint64_t>(amount);
    amount *= 1024;
  }
  refuse(least < kMiB ? "a size such as 64K or 2M"
                      : std::format("a size such as 256M or 4G, and at least {}M", least / kMiB));
}

size_t OptionValue::choice(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find_if(
      choices, [&](const std::string& choice) { return ascii::equals(choice, text); });
  if (found == choices.end()) refuse(join(choices, " or "), did_you_mean(text, choices));
  return found - choices.begin();
}

const std::string& OptionValue::path() const {
  if (text.empty()) refuse("a path");
  return text;
}

std::pair<std::string, std::string> OptionValue::assignment() const {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) refuse("KEY=VALUE");
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace quern
