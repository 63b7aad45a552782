#pragma once

#include "api/parser.h"
#include "exec/planner.h"
#include "exec/settings.h"

// The two ways in which a job function is called.

namespace quern {

// What a job function asks of its command line.
struct Declaration {
  std::vector<Parameter> parameters;
  // What the function threw, if it did, so that it may have more parameters.
  std::exception_ptr error;

  // Calls `parse`. If the words do not fit the parameters, its UsageError also tells of that error.
  void explain_misfit(std::function_ref<void()> parse) const;
};

// Calls the function without files, to learn its parameters. If it stops at a default, as
// std::stoi does at an empty argument, it is called again with what `words` say of the parameters
// that are known by then. `with_common` adds any others that the words may name.
Declaration learn_parameters(
    const JobFunction& function, std::span<const char* const> words,
    std::function_ref<std::vector<Parameter>(std::vector<Parameter>)> with_common);

// `given` is null if there is no command line. The arguments must outlive the planner.
Planner planner_of(const JobFunction& function, const Settings& settings, const GivenWords* given);

}  // namespace quern
