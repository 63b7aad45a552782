#include "hadoop/streaming/config/arguments.h"

#include <algorithm>

#include "base/fail.h"
#include "base/suggestion.h"

namespace quern::streaming {
namespace {

enum class Owner : uint8_t { generic, streaming, quern };
enum class Takes : uint8_t { nothing, one, one_each_time, several };

struct Option {
  Str name;
  Owner owner;
  Takes takes;
};

using enum Owner;
using enum Takes;

constexpr Option kOptions[] = {
    {"-D", generic, one_each_time},
    {"-conf", generic, one_each_time},
    {"-files", generic, one},
    {"-archives", generic, one},
    {"-libjars", generic, one},
    {"-fs", generic, one},
    {"-jt", generic, one},
    {"-tokenCacheFile", generic, one},
    {"-input", streaming, several},
    {"-output", streaming, one},
    {"-mapper", streaming, one},
    {"-combiner", streaming, one},
    {"-reducer", streaming, one},
    {"-numReduceTasks", streaming, one},
    {"-partitioner", streaming, one},
    {"-inputformat", streaming, one},
    {"-outputformat", streaming, one},
    {"-inputreader", streaming, one},
    {"-cmdenv", streaming, one_each_time},
    {"-io", streaming, one},
    {"-lazyOutput", streaming, nothing},
    {"-file", streaming, several},
    {"-jobconf", streaming, one_each_time},
    {"-cacheFile", streaming, one_each_time},
    {"-cacheArchive", streaming, one_each_time},
    {"-dfs", streaming, one},
    {"-additionalconfspec", streaming, one},
    {"-mapdebug", streaming, one},
    {"-reducedebug", streaming, one},
    {"-verbose", streaming, nothing},
    {"-debug", streaming, nothing},
    {"-background", streaming, nothing},
    {"-help", streaming, nothing},
    {"-h", streaming, nothing},
    {"-help-all", streaming, nothing},
    {"-info", streaming, nothing},
    {"-j", quern, one},
    {"--threads", quern, one},
    {"--memory", quern, one},
    {"--temp", quern, one},
    {"--on", quern, one},
    {"--report", quern, one},
    {"--overwrite", quern, nothing},
    {"--check", quern, nothing},
    {"-q", quern, nothing},
    {"--quiet", quern, nothing},
};

struct Match {
  const Option* option = nullptr;
  std::optional<Str> attached_value;
};

const Option* option_named(Str name) {
  const auto* found = std::ranges::find_if(kOptions, [&](const Option& option) {
    return name == option.name || (name.starts_with("--") && name.substr(1) == option.name);
  });
  return found == std::end(kOptions) ? nullptr : found;
}

// Knows "-name", "--name", "-name=value", "-Dkey=value" and "-j4".
Match match(Str word) {
  if (const Option* option = option_named(word)) return {option};
  if (const size_t equals = word.find('='); equals != Str::npos) {
    const Option* option = option_named(word.substr(0, equals));
    if (option != nullptr && option->takes != nothing) return {option, word.substr(equals + 1)};
  }
  if (word.starts_with("-D") || (word.starts_with("-j") && word.find_first_of("123456789") == 2)) {
    return {option_named(word.substr(0, 2)), word.substr(2)};
  }
  return {};
}

[[noreturn]] void refuse_option(Str word) {
  std::vector<std::string> names;
  for (const Option& option : kOptions) names.emplace_back(option.name);
  fail<UsageError>("there is no option {}{}", word, did_you_mean(word, names));
}

}  // namespace

Arguments::Arguments(std::span<const char* const> words) {
  Str first_streaming_option;
  for (size_t at = 0; at < words.size();) {
    const size_t begin = at;
    const Str word = words[at++];
    const auto [option, attached_value] = match(word);
    if (option == nullptr) {
      if (word.starts_with('-')) refuse_option(word);
      fail<UsageError>("'{}' belongs to no option; put a command of several words in quotes", word);
    }
    if (option->owner == generic && !first_streaming_option.empty()) {
      fail<UsageError>("{} is a generic option, so Hadoop wants it before {}", option->name,
                       first_streaming_option);
    }
    if (option->owner == streaming && first_streaming_option.empty()) {
      first_streaming_option = option->name;
    }

    if (attached_value || option->takes == nothing) {
      values_.emplace_back(option->name, attached_value.value_or(""));
    } else if (at < words.size() && match(words[at]).option == nullptr) {
      values_.emplace_back(option->name, words[at++]);
    } else {
      fail<UsageError>("{} needs a value", option->name);
    }
    while (option->takes == several && at < words.size() && words[at][0] != '-') {
      values_.emplace_back(option->name, words[at++]);
    }
    auto& typed = option->owner == quern ? own_words_ : hadoop_words_;
    typed.insert(typed.end(), words.data() + begin, words.data() + at);
  }
  if (first("-output") == "-") {
    fail<UsageError>(
        "-output takes a folder, and cannot write to standard output; name a folder, and then cat "
        "its parts");
  }
}

std::vector<std::string> Arguments::all(Str name) const {
  std::vector<std::string> found;
  for (const auto& [option, value] : values_) {
    if (option == name) found.push_back(value);
  }
  return found;
}

std::optional<std::string> Arguments::first(Str name) const {
  const std::vector<std::string> values = all(name);
  if (values.empty()) return std::nullopt;
  return values.front();
}

std::vector<Str> Arguments::ignored_repeats() const {
  std::vector<Str> names;
  for (const Option& option : kOptions) {
    if (option.owner != quern && option.takes == one && all(option.name).size() > 1) {
      names.push_back(option.name);
    }
  }
  return names;
}

}  // namespace quern::streaming
