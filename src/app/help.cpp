#include "app/help.h"

#include <algorithm>
#include <format>
#include <print>

#include "base/join.h"

namespace quern {
namespace {

constexpr size_t kScreenWidth = 80;
constexpr size_t kHelpColumn = 24;

// Adds the items to `line`, and goes on in further lines that are indented as far.
std::string wrapped(std::string line, const std::vector<std::string>& items, Str gap) {
  const size_t indent = line.size();
  std::string lines;
  for (const std::string& item : items) {
    if (line.size() > indent && line.size() + gap.size() + item.size() >= kScreenWidth) {
      lines += std::exchange(line, std::string(indent, ' ')) + '\n';
    }
    (line += line.size() > indent ? gap : "") += item;
  }
  return lines + line + '\n';
}

std::string with_value(const std::string& names, const Parameter& parameter) {
  if (parameter.kind == Parameter::Kind::inputs) return names + "...";
  return parameter.value_name.empty() ? names : names + ' ' + parameter.value_name;
}

std::string described(const Parameter& parameter) {
  std::vector<std::string> words;
  for (Str rest = parameter.help; !rest.empty();) words.emplace_back(ascii::take_until(rest, ' '));
  if (!parameter.fallback.empty())
    words.push_back(std::format("(default: {})", parameter.fallback));
  std::string head = "  " + with_value(join(parameter.each_name(), ", "), parameter);
  const std::string own_line = head.size() + 2 > kHelpColumn ? std::exchange(head, {}) + '\n' : "";
  head.resize(kHelpColumn, ' ');
  return own_line + wrapped(head, words, " ");
}

std::string help_text(const Program& program, const std::vector<Parameter>& own,
                      const std::vector<Parameter>& common, bool in_full) {
  std::string text = program.summary.empty() ? "" : program.summary + '\n';
  text += std::format("Usage:   {} [OPTIONS]", program.name);
  for (const Parameter& parameter : own) {
    if (parameter.is_positional()) text += ' ' + with_value(parameter.names, parameter);
  }
  if (!program.example.empty())
    text += std::format("\nExample: {} {}", program.name, program.example);
  text += own.empty() ? "\n" : "\n\n";
  for (const Parameter& parameter : own) text += described(parameter);
  if (common.empty()) return text;

  text += in_full ? "\nCommon options:\n" : "\nCommon options, which --help-all describes:\n";
  std::vector<std::string> names;
  for (const Parameter& parameter : common) {
    if (in_full) text += described(parameter);
    names.push_back(with_value(parameter.each_name().front(), parameter));
  }
  return in_full ? text : text + wrapped("  ", names, "  ");
}

}  // namespace

std::optional<GivenWords> parse_parameters(int argc, const char* const* argv,
                                           const Program& program, std::vector<Parameter> own,
                                           const std::vector<Parameter>& common) {
  std::ranges::stable_sort(own, {}, &Parameter::kind);
  std::vector<Parameter> all = own;
  all.append_range(common);
  auto [given, help] = parse_words({argv, argv + argc}, std::move(all));
  if (help == ParsedWords::Help::none) return std::move(given);
  std::print("{}", help_text(program, own, common, help == ParsedWords::Help::full));
  return std::nullopt;
}

}  // namespace quern
