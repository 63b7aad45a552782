#pragma once

#include "output/output_settings.h"
#include "runtime/machine.h"
#include "storage/input_files.h"

namespace quern {

// All that a back end needs to know, beside the plan.
struct Settings : OutputSettings {
  // For --check. Each chunk of input gets fresh copies of the functions and is combined on its own,
  // as in a task of its own; and what a combiner may take in any order, it gets backwards.
  bool isolates_chunks = false;
  bool reverses_runs = false;

  std::map<std::string, std::string> hadoop_properties;
  std::string jar;  // where the shim should be

  // Checks what a user may have set, and fills in the temporary folder. Throws UsageError.
  void complete();

  FolderFilter filter() const { return {include, output, report}; }

  // For a run on this machine.
  size_t local_memory() const { return memory > 0 ? memory : usable_memory() / 2; }
};

inline constexpr unsigned kMostThreads = 1024;
inline constexpr size_t kLeastMemory = size_t{1} << 20;

}  // namespace quern
