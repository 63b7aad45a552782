#pragma once

#include <quern/sink.h>

#include <functional>
#include <optional>
#include <stop_token>

namespace quern {

// How `execute` runs a job. Most members are the common options of that name.
struct Options {
  // For these three, 0 lets the engine decide: a thread for each core, and half of the memory.
  unsigned threads = 0;
  size_t memory = 0;
  size_t split_size = 0;
  std::string temp_folder;  // by default $TMPDIR, or else /var/tmp

  // The job's own parameters and its inputs, as they would be typed.
  std::vector<std::string> arguments;
  // The contents of files that exist only in memory, by their paths.
  std::map<std::string, std::string> files;
  std::vector<std::string> include;
  std::string encoding;
  Quotes quotes = Quotes::unstated;
  bool skip_bad_records = false;
  // Is told of each skipped record, as "FILE:LINE: skipped: REASON\n", by any thread.
  std::function<void(Str)> on_skipped;

  // What the job writes goes to `output` or to `sink`; with neither, into the Result.
  std::string output;
  Format format = Format::tsv;
  bool overwrite = false;
  size_t parts = 0;  // --reducers; 0 lets the size of the result decide
  Sink* sink = nullptr;
  std::optional<uint64_t> top;

  // Once a stop is requested, the run cleans up and throws Cancelled.
  std::stop_token stop;
};

}  // namespace quern
