#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace quern {

struct InputFile {
  std::string path;  // "-" is standard input
  std::string name;  // the document's name in results
  uint64_t size = 0;
  bool is_pipe = false;  // has no size, and can be read only once
  // Its path from the input folder's own name down; empty if it was named outright.
  std::string trail;

  // How messages name it.
  std::string label() const { return path == "-" ? "standard input" : path; }
};

// Which entries of a folder to read. A file that is named outright is always read.
struct FolderFilter {
  std::vector<std::string> include;  // globs on file names; none means all
  std::string output;                // an earlier result here is not input

  bool includes(const std::string& file_name) const;
};

// Whether a folder's entry of this name is bookkeeping: a dot-file or one of Hadoop's markers.
bool is_hidden(const std::string& name);

// Whether the path has a scheme, such as hdfs://, and so is for Hadoop to resolve.
bool is_remote(const std::string& path);
// Throws a UsageError if it has.
void refuse_remote(const std::string& path);

std::string with_final_slash(const std::string& folder);

// The file at a path, or those below it, in any order and without names.
using PathExpander = std::function<std::vector<InputFile>(const std::string& path)>;
std::vector<InputFile> expand_local_path(const std::string& path, const FolderFilter& filter);

// Expands paths into named files, in the order given and each folder in byte order of its paths.
std::vector<InputFile> list_input_files(const std::vector<std::string>& paths,
                                        const PathExpander& expand);

}  // namespace quern
