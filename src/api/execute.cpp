#include <quern/execute.h>

#include "api/job_function.h"
#include "base/fail.h"
#include "exec/local_backend.h"
#include "runtime/runtime.h"

namespace quern::detail {
namespace {

GivenWords parse_arguments(const JobFunction& job, const std::vector<std::string>& arguments) {
  std::vector<const char*> words{""};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  const Declaration declaration = learn_parameters(job, words, [](auto own) { return own; });
  ParsedWords parsed;
  declaration.explain_misfit([&] { parsed = parse_words(words, declaration.parameters); });
  if (parsed.help != ParsedWords::Help::none) fail<UsageError>("only quern::run has a --help");
  return std::move(parsed.given);
}

RunTotals run_quietly(const JobFunction& job, const Settings& settings) {
  // With no arguments there is nothing to learn, and the function is called just once.
  std::optional<GivenWords> given;
  if (!settings.arguments.empty()) given = parse_arguments(job, settings.arguments);
  Monitor monitor(false, false);
  try {
    return run_locally(settings, planner_of(job, settings, given ? &*given : nullptr), monitor);
  } catch (const Error&) {
    throw_if_cancelled();  // a reader may have taken that for a fault of its input
    throw;
  }
}

}  // namespace

Result Execution::run(const JobFunction& job, const Options& options, BatchSink* records) {
  if (options.sink != nullptr && !options.output.empty())
    fail<UsageError>("the options have both an output and a sink; give one");
  const bool has_destination = options.sink != nullptr || !options.output.empty();
  if (has_destination && records != nullptr)
    fail<UsageError>("the job returns its pairs; have it call write() for an output or a sink");

  Runtime runtime{.stop = options.stop};
  const Runtime::Scope scope(runtime);
  MemorySink kept;
  Settings settings{{options, "result"}};
  settings.records = records;
  if (!has_destination) settings.sink = &kept;
  settings.complete();
  const RunTotals totals = run_quietly(job, settings);

  Result result{.named_rows = std::move(kept.rows)};
  if (auto only = result.named_rows.extract("")) result.rows = std::move(only.mapped());
  for (const auto& [name, counter] : totals.plan->counters) result.counters[name] = counter.total();
  return result;
}

}  // namespace quern::detail
