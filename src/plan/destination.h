#pragma once

#include <quern/types.h>

#include <optional>

#include "io/file.h"
#include "io/result_folder.h"
#include "plan/settings.h"

namespace quern {

// Where the text of a result goes on this machine: standard output, or the parts of a folder.
class Destination {
 public:
  // Refuses an output that is in the way, so make it before any work is done.
  explicit Destination(const Settings& settings);

  // Parts come in order. Any that are left out are empty.
  void write(size_t part, Str text);

  // Until this returns, a folder is not there.
  void commit(size_t parts);

 private:
  std::optional<ResultFolder> folder_;
  std::optional<File> file_;
  size_t parts_begun_ = 0;
};

}  // namespace quern
