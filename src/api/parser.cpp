#include "api/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <print>

#include "api/help.h"
#include "base/fail.h"
#include "base/suggestion.h"

namespace quern {
namespace {

class Parser {
 public:
  explicit Parser(int word_count) : word_count_(word_count) {}

  void add(const Parameter& parameter) {
    std::vector<std::string>& words = given[parameter.names];
    if (!parameter.is_positional())
      std::ranges::move(parameter.each_name(), std::back_inserter(names_));
    if (parameter.kind == Parameter::Kind::flag) {
      app_.add_flag(parameter.names, words);
      return;
    }
    CLI::Option* const option = app_.add_option(parameter.names, words);
    // Otherwise CLI11 takes a word in brackets, such as a pattern, for a list.
    option->allow_extra_args(false)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    option->type_name(parameter.value_name)->required(parameter.is_positional());
    // It takes words until it has this many.
    option->expected(parameter.kind == Parameter::Kind::inputs ? word_count_ : 1);
  }

  // Nothing, or whether the help that was asked for is the full one.
  std::optional<bool> parse(const char* const* words) {
    try {
      if (!std::ranges::contains(names_, Str("--help-all"))) app_.set_help_all_flag("--help-all");
      app_.parse(word_count_, words);
      return std::nullopt;
    } catch (const CLI::CallForHelp&) {
      return false;
    } catch (const CLI::CallForAllHelp&) {
      return true;
    } catch (const CLI::ArgumentMismatch& error) {
      const Str message = error.what();
      fail<UsageError>("{} needs a value", message.substr(0, message.find(':')));
    } catch (const CLI::ParseError& error) {
      for (const std::string& word : app_.remaining()) {
        if (!word.starts_with('-') || word.find_first_not_of('-') == Str::npos) continue;
        const std::string name = word.substr(0, word.find('='));
        fail<UsageError>("there is no option {}{}", name, did_you_mean(name, names_));
      }
      throw UsageError(error.what());
    }
  }

  GivenWords given;

 private:
  CLI::App app_;
  int word_count_;
  std::vector<std::string> names_{"--help"};
};

}  // namespace

std::optional<GivenWords> parse_parameters(int argc, const char* const* argv,
                                           const Program& program, std::vector<Parameter> own,
                                           const std::vector<Parameter>& common) {
  std::ranges::stable_sort(own, {}, &Parameter::kind);
  Parser parser(argc);
  try {
    for (const Parameter& parameter : own) parser.add(parameter);
    for (const Parameter& parameter : common) parser.add(parameter);
  } catch (const CLI::ConstructionError& error) {
    fail("the job has a parameter whose name cannot be used: {}", error.what());
  }
  const std::optional<bool> wants_full_help = parser.parse(argv);
  if (!wants_full_help) return std::move(parser.given);
  std::print("{}", help_text(program, own, common, *wants_full_help));
  return std::nullopt;
}

}  // namespace quern
