#pragma once

#include <set>
#include <string>
#include <string_view>

// What other tools leave in a folder beside the data. It is known by a list of names, and not by
// Hadoop's rule of a leading underscore, which would lose `__init__.py` or `_posts`.

namespace quern {

// Is shown the entries of one folder, or the matches of one glob, and learns from their names
// whether only a log can tell the live files from the stale ones.
class FolderSurvey {
 public:
  // False for bookkeeping, dot-files included. `folder` ends in a slash.
  bool admits(std::string_view folder, const char* name);
  // False also if a wildcard has led through a folder of bookkeeping.
  bool admits_match(const std::string& glob, const std::string& path);

  // Takes what a subfolder says about this one.
  void add(const FolderSurvey& subfolder);

  // Call if anything at or below the folder is to be read.
  void refuse_stale_files() const;

 private:
  void note_table(std::string_view folder, std::string_view kind);

  std::string table_;          // the message, if this is one
  std::string iceberg_table_;  // the folder above, if this is its `metadata`
  // Databricks' transactions, by their numbers.
  std::set<std::string, std::less<>> started_;
  std::set<std::string, std::less<>> committed_;
  std::set<std::pair<std::string, std::string>> written_;  // each with its folder
};

}  // namespace quern
