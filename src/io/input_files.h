#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quern {

struct InputFile {
  std::string path;  // "-" is standard input
  std::string name;  // the document's name in results
  uint64_t size = 0;
  bool is_pipe = false;  // has no size, and can be read only once

  // How messages name it.
  std::string label() const { return path == "-" ? "standard input" : path; }
};

// Which entries of a folder to read. A file that is named outright is always read.
struct FolderFilter {
  std::vector<std::string> include;  // globs on file names; none means all
  std::string output;                // an earlier result here is not input
};

// Whether a folder's entry of this name is bookkeeping: a dot-file or one of Hadoop's markers.
bool is_hidden(const std::string& name);

// Expands paths into files, in the order given and each folder in byte order of its paths.
std::vector<InputFile> list_input_files(const std::vector<std::string>& paths,
                                        const FolderFilter& filter);

}  // namespace quern
