#pragma once

#include <quern/detail/record.h>
#include <quern/options.h>

namespace quern {

// The options, with what else decides where a result goes. If nothing names a place, that is
// standard output.
struct OutputSettings : Options {
  std::string name;                      // of the program
  std::string report;                    // a file; empty for none
  detail::BatchSink* records = nullptr;  // takes the result as it is encoded

  bool takes_cells() const { return sink != nullptr || format == Format::sqlite; }
  // Whether it is one list of rows, which cannot be begun in several parts at once.
  bool is_one_list() const { return format == Format::sexp && sink == nullptr; }
};

}  // namespace quern
