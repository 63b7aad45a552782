#include <quern/job.h>

#include <algorithm>
#include <format>

#include "api/job_setup.h"
#include "base/fail.h"
#include "base/join.h"
#include "base/option_values.h"
#include "input/delimited_carry.h"
#include "tables/json_lines.h"

namespace quern {
namespace {

using Kind = Parameter::Kind;

// The last value that the user gave counts.
OptionValue value_of(JobSetup& setup, const Parameter& parameter) {
  const std::vector<std::string> given = setup.ask(parameter);
  return {parameter.names, given.empty() ? parameter.fallback : given.back()};
}

}  // namespace

std::string Job::argument(const std::string& name, const std::string& help) {
  return value_of(setup_, {Kind::argument, name, help}).text;
}

std::vector<std::string> Job::inputs() {
  return setup_.ask({Kind::inputs, "INPUT", "Files, folders, or - for standard input"});
}

bool Job::flag(const std::string& names, const std::string& help) {
  const OptionValue value = value_of(setup_, {Kind::flag, names, help});
  return !value.text.empty() && value.flag();
}

std::string Job::option(const std::string& names, const std::string& fallback,
                        const std::string& help) {
  return value_of(setup_, {Kind::option, names, help, "TEXT", fallback}).text;
}

std::string Job::choice(const std::string& names, const std::vector<std::string>& choices,
                        const std::string& help) {
  const std::string listed = join(choices, "|");
  return choices[value_of(setup_, {Kind::option, names, help, listed, choices.at(0)})
                     .choice(choices)];
}

uint64_t Job::count(const std::string& names, uint64_t fallback, const std::string& help,
                    uint64_t least, uint64_t most) {
  return value_of(setup_, {Kind::option, names, help, "N", std::format("{}", fallback)})
      .count(least, most);
}

std::optional<uint64_t> Job::count_if_given(const std::string& names, const std::string& help) {
  const std::vector<std::string> given = setup_.ask({Kind::option, names, help, "N"});
  if (given.empty()) return std::nullopt;
  return OptionValue{names, given.back()}.count(0, std::numeric_limits<uint64_t>::max());
}

double Job::number(const std::string& names, double fallback, const std::string& help) {
  return value_of(setup_, {Kind::option, names, help, "X", std::format("{}", fallback)}).number();
}

void Job::default_top(uint64_t rows) { setup_.default_top(rows); }

TextInput Job::text(const std::vector<std::string>& paths, const ReadOptions& options) {
  return {setup_.plan(), setup_.add_source(paths, options)};
}

LineInput Job::lines(const std::vector<std::string>& paths, const ReadOptions& options) {
  return LineInput(text(paths, options));
}

RowInput Job::rows(const std::vector<std::string>& paths, std::vector<Column> columns,
                   ColumnOrder order) {
  const auto survey = std::make_shared<QuoteSurvey>();
  setup_.plan().surveys.push_back(survey);
  return RowInput(delimited_rows(setup_.plan(), setup_.add_source(paths, {}),
                                 {std::move(columns), std::move(order), setup_.row_options()},
                                 survey));
}

RowInput Job::json_lines(const std::vector<std::string>& paths,
                         const std::vector<std::string>& fields,
                         const std::vector<std::string>& optional) {
  std::vector<std::string> required = fields;
  for (const std::string& name : optional) {
    if (!std::ranges::contains(fields, name))
      fail("the job calls the field {:?} optional, but does not read it", name);
    std::erase(required, name);
  }
  const bool has_name = paths.size() == 1 && paths[0] != "-";
  const auto survey =
      std::make_shared<FieldSurvey>(has_name ? paths[0] : "the input", std::move(required));
  setup_.plan().surveys.push_back(survey);
  return RowInput({text(paths), fields.size(), [=] { return make_json_scanner(fields, survey); }});
}

Plan& Job::plan() { return setup_.plan(); }

Format Job::format() const { return setup_.format(); }

void Job::before_writing(std::function<void()> check) {
  setup_.plan().checks.push_back(std::move(check));
}

Text Job::side_file(const std::string& path) { return setup_.read_side_file(path); }

Counter Job::counter(const std::string& name) { return setup_.plan().counters[name]; }

CarriedText<uint64_t> TextInput::numbered() const {
  return carry(
      uint64_t{1},
      [content = source_.content](Text text) { return count_line_ends(text, content); },
      std::plus());
}

}  // namespace quern
