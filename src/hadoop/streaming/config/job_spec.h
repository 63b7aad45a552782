#pragma once

#include <variant>

#include "hadoop/streaming/config/arguments.h"
#include "hadoop/streaming/config/java_classes.h"
#include "hadoop/streaming/input/input_format.h"
#include "hadoop/streaming/keys/sorter.h"
#include "hadoop/streaming/part_writer.h"
#include "hadoop/streaming/scripts/job_folder.h"

namespace quern::streaming {

using Step = std::variant<JavaStep, Script>;

// What a command line asks for.
struct JobSpec {
  Properties properties;
  std::map<std::string, std::string> variables;  // from -cmdenv
  std::vector<Shipment> shipments;

  std::vector<std::string> inputs;
  InputFormat input_format;
  Step mapper;
  std::optional<Step> combiner;
  unsigned combiner_passes = 1;  // over a mapper's output; Hadoop promises no number
  // The combiner's split, if it could fall inside a key and so mangle it.
  std::optional<LineSplit> split_to_check;
  Sorting sorting;
  std::optional<Step> reducer;  // none for a job of maps alone
  OutputFormat output_format;
  std::string output;

  uint64_t map_attempts = 1;
  uint64_t reduce_attempts = 1;
};

// Throws a UsageError that names whatever cannot be honoured.
JobSpec make_job_spec(const Arguments& arguments, Console& console);

// The parts of that. Each sets the fields that it is named after.
void read_properties(const Arguments& arguments, JobSpec& job, Console& console);
void read_variables(const Arguments& arguments, JobSpec& job, Console& console);
void read_shipments(const Arguments& arguments, JobSpec& job);

// Sets the mapper, the combiner and the reducer, and returns what they give.
struct StepTypes {
  PairType mapped;
  PairType written;
};
StepTypes read_steps(const Arguments& arguments, uint32_t reducers, JobSpec& job, Console& console);

}  // namespace quern::streaming
