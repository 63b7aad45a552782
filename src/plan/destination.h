#pragma once

#include <quern/types.h>

#include <optional>

#include "io/file.h"
#include "io/result_folder.h"
#include "plan/plan.h"
#include "plan/table_loader.h"

namespace quern {

// Where the text of a result goes on this machine: standard output, the parts of a folder, or a
// database.
class Destination {
 public:
  // Refuses an output that is in the way, so make it before any work is done.
  Destination(const Plan& plan, const Settings& settings);

  // Whether what is written may well appear on the terminal, as it does through a pager.
  bool may_reach_terminal() const;

  // Parts come in order. Any that are left out are empty.
  void write(size_t part, Str text);

  // Until this returns, a folder or a database is not there.
  void commit(size_t parts);

 private:
  void finish_file();

  std::optional<ResultFolder> folder_;
  std::optional<File> file_;
  std::optional<TableLoader> table_;
  size_t parts_begun_ = 0;
};

}  // namespace quern
