#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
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

// Input files, stored so that millions fit: each takes its own name and 24 bytes.
class FileList {
 public:
  // A path that the user gave.
  struct Root {
    std::string folder;    // with a final slash
    std::string own_name;  // of the folder, with a final slash
    bool is_sole_input = false;
  };

  // The files that are added from now on were found at or below it.
  void add_root(Root root) { roots_.push_back(std::move(root)); }
  void add(std::string_view path, uint64_t size, bool is_pipe = false);
  void append(FileList other);

  // Puts the files from `first` on in byte order of their paths.
  void sort_from(size_t first);
  // Of neighbours with one path, keeps the first.
  void drop_repeats();

  size_t size() const { return entries_.size(); }
  InputFile operator[](size_t index) const;

  // These are quicker than making an InputFile.
  const char* file_name(size_t index) const { return &text_[entries_[index].file_name]; }
  uint64_t size_of(size_t index) const { return entries_[index].size; }
  bool is_pipe(size_t index) const { return entries_[index].is_pipe; }

  size_t memory() const;

 private:
  friend struct Serializer;

  struct Entry {
    uint64_t size;
    uint32_t root;
    uint32_t folder;  // these two are offsets in `text_`
    uint32_t file_name;
    bool is_pipe;
  };

  uint32_t store(std::string_view text);
  int compare_paths(const Entry& a, const Entry& b) const;

  std::vector<Root> roots_;
  std::deque<Entry> entries_;
  std::string text_;  // C strings, end to end
};

}  // namespace quern
