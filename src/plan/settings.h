#pragma once

#include <quern/types.h>

#include <cstdint>
#include <map>
#include <string>

#include "base/machine.h"
#include "io/input_files.h"

namespace quern {

// The options that every job has, and that a back end needs.
struct Settings {
  std::string name;  // of the program

  std::string output;  // a folder; empty for standard output
  bool overwrite = false;
  Format format = Format::tsv;
  std::string report;  // a file; empty for none
  size_t parts = 0;    // 0 lets the size of the result decide

  FolderFilter filter;
  std::string encoding;  // canonical; empty for UTF-8
  bool skip_bad_records = false;
  bool lists_bad_records = true;

  // For these three, 0 lets the back end decide.
  unsigned threads = 0;
  size_t memory = 0;
  size_t split_size = 0;
  std::string temp_folder;

  // For --check. Each chunk of input gets fresh copies of the functions and is combined on its own,
  // as in a task of its own; and what a combiner may take in any order, it gets backwards.
  bool isolates_chunks = false;
  bool reverses_runs = false;

  std::map<std::string, std::string> hadoop_properties;
  std::string jar;  // where the shim should be

  // For a run on this machine.
  size_t local_memory() const { return memory > 0 ? memory : usable_memory() / 2; }
};

}  // namespace quern
