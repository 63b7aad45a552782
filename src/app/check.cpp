#include "app/check.h"

#include <array>
#include <format>

#include "app/comparison.h"
#include "base/fail.h"
#include "base/units.h"
#include "exec/local_backend.h"

namespace quern {
namespace {

constexpr Str kSplitCause =
    "A function may be keeping state from one call to the next, or a combiner may not be "
    "associative, as a mean of means is not: combine sums and counts instead.";
constexpr Str kOrderCause =
    "A combiner that declares kCommutative depends on the order of its values.";

struct Shape {
  uint64_t pieces;  // of the input
  unsigned threads;
  bool reverses_runs = false;
};

// Odd counts, so that no two shapes cut in the same places.
constexpr std::array kShapes{Shape{2, 2}, Shape{37, 3}, Shape{2039, 4}, Shape{2039, 1, true}};

// Throws a UsageError if the input cannot be read again.
uint64_t size_of(const FileList& documents) {
  uint64_t size = 0;
  for (size_t i = 0; i < documents.size(); ++i) {
    size += documents.size_of(i);
    if (!documents.is_pipe(i)) continue;
    fail<UsageError>("--check reads {} several times; save it to a file first",
                     documents[i].label());
  }
  return size;
}

}  // namespace

std::string check_job(const Settings& given, const Planner& planner, Monitor& monitor) {
  uint64_t input_size = 0;
  size_t key_columns = 0;
  const Planner observant_planner = [&](JobFiles files, const BadRecords& bad_records) {
    auto plan = planner(std::move(files), bad_records);
    input_size = size_of(plan->documents);
    key_columns = plan->outputs.front().table.key_columns;
    return plan;
  };
  Settings settings = given;
  settings.format = Format::tsv;
  settings.parts = 1;
  const auto run = [&](const std::string& output) {
    settings.output = output;
    run_locally(settings, observant_planner, monitor);
    settings.on_skipped = nullptr;
  };

  Comparison comparison(given.temp_folder);
  settings.threads = 1;
  settings.split_size = 0;
  comparison.add("on one thread", run, key_columns, {});
  settings.threads = given.threads;
  settings.split_size = given.split_size;
  comparison.add("as it would be without --check", run, key_columns, kSplitCause);

  settings.isolates_chunks = true;
  for (const Shape& shape : kShapes) {
    settings.threads = shape.threads;
    settings.split_size = std::min(input_size / shape.pieces + 1, 2 * kMiB);
    settings.reverses_runs = shape.reverses_runs;
    comparison.add(
        std::format("as a task for every {} of input{}", format_size(settings.split_size),
                    shape.reverses_runs ? ", combined last to first" : ""),
        run, key_columns, shape.reverses_runs ? kOrderCause : kSplitCause);
  }
  return comparison.verdict();
}

}  // namespace quern
