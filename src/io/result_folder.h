#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/draft.h"
#include "io/file.h"

namespace quern {

// "part-00007". Names sort in numeric order below kMostParts.
std::string part_name(size_t number);
inline constexpr size_t kMostParts = 100'000;

// For an output that exists: throws unless `overwrite` is set and it is a folder that holds only a
// result. `list` gives the names in it, those of anything but files with a slash at the end.
void check_replaceable(const std::string& output, bool overwrite, bool is_folder,
                       std::function_ref<std::vector<std::string>()> list);

// A folder of part files that appears whole or not at all.
class ResultFolder {
 public:
  // Refuses a destination that exists, unless `overwrite` is set and it holds only a result.
  ResultFolder(const std::string& destination, bool overwrite);

  // The caller syncs each part once it is written.
  File create_part();

  // For a caller that names its own files, and so must see to fatal signals itself.
  const std::string& draft() const { return draft_.path(); }

  // Adds _SUCCESS and moves the folder into place in one step.
  void commit();

 private:
  Draft draft_;
  size_t parts_ = 0;
};

}  // namespace quern
