#include "api/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/fail.h"
#include "base/suggestion.h"

namespace quern {
namespace {

class Parser {
 public:
  Parser(size_t word_count, std::vector<Parameter> parameters)
      : word_count_(static_cast<int>(word_count)) {
    std::ranges::stable_sort(parameters, {}, &Parameter::kind);
    try {
      for (const Parameter& parameter : parameters) add(parameter);
    } catch (const CLI::ConstructionError& error) {
      fail("the job has a parameter whose name cannot be used: {}", error.what());
    }
  }

  void parse_known(const char* const* words) {
    app_.allow_extras()->set_help_flag();
    for (CLI::Option* option : app_.get_options()) option->required(false);
    try {
      app_.parse(word_count_, words);
    } catch (const CLI::ParseError&) {  // NOLINT(bugprone-empty-catch): `parse` will report it
    }
  }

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

  ParsedWords::Help parse(const char* const* words) {
    try {
      if (!std::ranges::contains(names_, Str("--help-all"))) app_.set_help_all_flag("--help-all");
      app_.parse(word_count_, words);
      return ParsedWords::Help::none;
    } catch (const CLI::CallForHelp&) {
      return ParsedWords::Help::brief;
    } catch (const CLI::CallForAllHelp&) {
      return ParsedWords::Help::full;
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

ParsedWords parse_words(std::span<const char* const> words, std::vector<Parameter> parameters) {
  Parser parser(words.size(), std::move(parameters));
  const ParsedWords::Help help = parser.parse(words.data());
  return {std::move(parser.given), help};
}

GivenWords parse_known_words(std::span<const char* const> words,
                             std::vector<Parameter> parameters) {
  Parser parser(words.size(), std::move(parameters));
  parser.parse_known(words.data());
  return std::move(parser.given);
}

}  // namespace quern
