#pragma once

#include <filesystem>
#include <string>

#include "io/file.h"

namespace quern {

// "part-00007". Names sort in numeric order below kMostParts.
std::string part_name(size_t number);
inline constexpr size_t kMostParts = 100'000;

// Whether a result folder may hold an entry of this name.
bool is_result_name(const std::string& name);

// A folder of part files that appears whole or not at all. It is built under a hidden name beside
// its destination, and removed again unless committed, on a fatal signal too. A process has one at
// a time.
class ResultFolder {
 public:
  // Refuses a destination that exists, unless `overwrite` is set and it holds only a result.
  ResultFolder(const std::string& destination, bool overwrite);
  ResultFolder(const ResultFolder&) = delete;
  ~ResultFolder();

  // The caller syncs each part once it is written.
  File create_part();

  // Adds _SUCCESS and moves the folder into place in one step.
  void commit();

 private:
  void check_destination() const;

  std::filesystem::path destination_;
  bool overwrite_;
  std::string draft_;
};

}  // namespace quern
