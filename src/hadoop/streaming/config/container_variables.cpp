#include "hadoop/streaming/config/container_variables.h"

#include <re2/re2.h>

#include <format>

#include "hadoop/streaming/java_text.h"
#include "os/subprocess.h"

namespace quern::streaming {
namespace {

// Hadoop adds to a variable that is set twice, as suits a list of folders.
void add_to_list(Variables& variables, const std::string& name, Str value) {
  const auto [found, is_new] = variables.try_emplace(name, value);
  if (!is_new) found->second += std::format(":{}", value);
}

// The list "A=1,B=2", and then each property named `property`.NAME, whose value may hold commas.
Variables assignments(const Variables& properties, const std::string& property, Str list) {
  Variables variables;
  for (const Str assignment : tokens(list, ",")) {
    const size_t equals = assignment.find('=');
    if (equals == 0 || equals == Str::npos) continue;
    add_to_list(variables, std::string(trim(assignment.substr(0, equals))),
                assignment.substr(equals + 1));
  }
  for (const auto& [name, value] : properties) {
    if (name.starts_with(property + '.')) variables[name.substr(property.size() + 1)] = value;
  }
  return variables;
}

// Replaces $NAME, ${NAME} and YARN's own {{NAME}}.
std::string expand_references(const std::string& text, const Variables& variables) {
  static const RE2 reference(R"((?s)(.*?)(?:\$([A-Za-z_]\w*)|\$\{(\w+)\}|\{\{(\w+)\}\}))",
                             RE2::Latin1);
  std::string result;
  re2::StringPiece rest(text);
  for (std::string before, plain, braced, yarns;
       RE2::Consume(&rest, reference, &before, &plain, &braced, &yarns);) {
    result += before;
    result += value_of(variables, std::format("{}{}{}", plain, braced, yarns));
  }
  return result.append(rest.data(), rest.size());
}

}  // namespace

Variables container_variables(const Properties& properties, Str phase, const std::string& folder) {
  Variables variables{{"PWD", folder}};
  const Variables all = properties.all();
  Variables added;
  for (const auto& [property, fallback] :
       {std::pair<std::string, std::string>{"mapreduce.admin.user.env", ""},
        {std::format("mapreduce.{}.env", phase), properties.text("mapred.child.env")}}) {
    const Str list = all.contains(property) ? all.at(property) : fallback;
    for (const auto& [name, value] : assignments(all, property, list)) {
      add_to_list(added, name, expand_references(value, variables));
    }
    for (const auto& [name, value] : added) variables[name] = value;
  }
  return variables;
}

std::string value_of(const Variables& variables, const std::string& name) {
  const auto found = variables.find(name);
  return found != variables.end() ? found->second : environment_variable(name.c_str());
}

}  // namespace quern::streaming
