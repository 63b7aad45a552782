#pragma once

#include <functional>
#include <string>
#include <vector>

#include "os/draft.h"
#include "os/file.h"

namespace quern {

// "part-00007". Names sort in numeric order below kMostParts.
std::string part_name(size_t number);
inline constexpr size_t kMostParts = 100'000;

// For an output that exists: throws unless `overwrite` is set and it is a folder that holds only a
// result. `list(folder)` gives the names in it or in a folder of it, those of folders with a
// slash at the end, and of links with two.
void check_replaceable(const std::string& output, bool overwrite, bool is_folder,
                       std::function_ref<std::vector<std::string>(const std::string& folder)> list);

// A folder of part files that appears whole or not at all.
class ResultFolder {
 public:
  // Refuses a destination that exists, unless `overwrite` is set and it holds only a result.
  ResultFolder(const std::string& destination, bool overwrite);

  // For one of several results.
  void create_subfolder(const std::string& name);
  // `subfolder` may be empty. The caller syncs each part once it is written.
  File create_part(const std::string& subfolder, size_t number) const;

  // For a caller that names its own files, and so must see to fatal signals itself.
  const std::string& draft() const { return draft_.path(); }

  // Adds _SUCCESS and moves the folder into place in one step.
  void commit();

 private:
  Draft draft_;
  std::vector<std::string> subfolders_;
};

}  // namespace quern
