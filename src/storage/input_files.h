#pragma once

#include <functional>
#include <string>
#include <vector>

#include "storage/file_list.h"

namespace quern {

// Which entries of a folder to read. A file that is named outright is always read.
struct FolderFilter {
  std::vector<std::string> include;  // globs on file names; none means all
  std::string output;                // an earlier result here is not input
  std::string report;                // nor is an earlier report

  bool includes(const std::string& file_name) const;
};

// Whether the path has a scheme, as in hdfs://host/path or hdfs:/path, and so is for Hadoop to
// resolve.
bool is_remote(const std::string& path);
// Throws a UsageError if it has.
void refuse_remote(const std::string& path);

std::string with_final_slash(const std::string& folder);

bool is_glob(const std::string& path);
// The paths that match, in any order. Braces list alternatives.
std::vector<std::string> glob_locally(const std::string& pattern);

// For a path that the user gave, or that a glob has matched.
FileList::Root root_at(const std::string& path, bool is_sole_input = false);

// Adds the file at a path, or those below it, in any order. A path that does not exist may be a
// glob.
using PathExpander = std::function<void(const std::string& path, FileList& files)>;
void expand_local_path(const std::string& path, const FolderFilter& filter, FileList& files,
                       size_t threads = 1);

// Expands paths into files, in the order given and each folder in byte order of its paths.
FileList list_input_files(const std::vector<std::string>& paths, const PathExpander& expand);

}  // namespace quern
