#include "api/job_function.h"

#include "api/job_setup.h"
#include "base/fail.h"
#include "shuffle/key_census.h"

namespace quern {
namespace {

Declaration dry_run(const JobFunction& function, const GivenWords& given) {
  JobSetup setup(given);
  Job job(setup);
  Declaration declaration;
  try {
    function(job);
  } catch (const std::exception&) {
    declaration.error = std::current_exception();
  }
  declaration.parameters = setup.parameters();
  return declaration;
}

}  // namespace

void Declaration::explain_misfit(std::function_ref<void()> parse) const {
  try {
    parse();
  } catch (const UsageError& misfit) {
    if (!error) throw;
    try {
      std::rethrow_exception(error);
    } catch (const std::exception& cause) {
      fail<UsageError>("{}\nThe job also stopped while it named its parameters: {}", misfit.what(),
                       cause.what());
    }
  }
}

Declaration learn_parameters(
    const JobFunction& function, std::span<const char* const> words,
    std::function_ref<std::vector<Parameter>(std::vector<Parameter>)> with_common) {
  Declaration known = dry_run(function, {});
  while (known.error) {
    Declaration next = dry_run(function, parse_known_words(words, with_common(known.parameters)));
    if (next.parameters.size() < known.parameters.size())
      break;  // it refuses a value of the user's
    const bool has_grown = next.parameters.size() > known.parameters.size();
    known = std::move(next);
    if (!has_grown) break;
  }
  return known;
}

Planner planner_of(const JobFunction& function, const Settings& settings, const GivenWords* given) {
  return [&function, &settings, given](JobFiles files, const BadRecords& bad_records) {
    const auto setup = std::make_shared<JobSetup>(settings, given, std::move(files), bad_records);
    Job job(*setup);
    function(job);
    finish_plan(setup->plan());
    if (!settings.report.empty()) {
      for (Stage& stage : setup->plan().stages) stage.spec.census = std::make_shared<KeyCensus>();
    }
    return std::shared_ptr<const Plan>(setup, &setup->plan());  // the side files live as long
  };
}

}  // namespace quern
