#include "storage/file_list.h"

#include <algorithm>
#include <cstring>

#include "base/fail.h"

namespace quern {

uint32_t FileList::store(std::string_view text) {
  if (text_.size() + text.size() >= UINT32_MAX) {
    fail("the names of the input files take more than the limit of 4 GiB; run the job on parts");
  }
  const auto offset = static_cast<uint32_t>(text_.size());
  text_.append(text).push_back('\0');
  return offset;
}

void FileList::add(std::string_view path, uint64_t size, bool is_pipe) {
  const std::string_view folder = path.substr(0, path.rfind('/') + 1);
  const bool is_known = !entries_.empty() && &text_[entries_.back().folder] == folder;
  entries_.push_back({size, static_cast<uint32_t>(roots_.size() - 1),
                      is_known ? entries_.back().folder : store(folder),
                      store(path.substr(folder.size())), is_pipe});
}

void FileList::append(FileList other) {
  if (entries_.empty()) {
    *this = std::move(other);
    return;
  }
  const uint32_t offset = store(other.text_);
  for (Entry entry : other.entries_) {
    entry.root += static_cast<uint32_t>(roots_.size());
    entry.folder += offset;
    entry.file_name += offset;
    entries_.push_back(entry);
  }
  std::ranges::move(other.roots_, std::back_inserter(roots_));
}

int FileList::compare_paths(const Entry& a, const Entry& b) const {
  if (a.folder == b.folder) return std::strcmp(&text_[a.file_name], &text_[b.file_name]);
  // Where one folder lies within the other, a file's name meets that of a folder. They differ no
  // later than at the folder's slash.
  const char* left = &text_[a.folder];
  const char* right = &text_[b.folder];
  for (; *left != '\0' && *left == *right; ++left) ++right;
  return std::strcmp(*left != '\0' ? left : &text_[a.file_name],
                     *right != '\0' ? right : &text_[b.file_name]);
}

void FileList::sort_from(size_t first) {
  const auto is_before = [&](const Entry& a, const Entry& b) {
    const int order = compare_paths(a, b);
    return order != 0 ? order < 0 : a.root < b.root;
  };
  const auto begin = entries_.begin() + static_cast<ptrdiff_t>(first);
  if (!std::is_sorted(begin, entries_.end(), is_before))
    std::sort(begin, entries_.end(), is_before);
}

void FileList::drop_repeats() {
  const auto is_same = [&](const Entry& a, const Entry& b) { return compare_paths(a, b) == 0; };
  entries_.erase(std::unique(entries_.begin(), entries_.end(), is_same), entries_.end());
}

InputFile FileList::operator[](size_t index) const {
  const Entry& entry = entries_.at(index);
  const Root& root = roots_[entry.root];
  InputFile file{.path = std::string(&text_[entry.folder]) + &text_[entry.file_name],
                 .size = entry.size,
                 .is_pipe = entry.is_pipe};
  const bool is_below = file.path.starts_with(root.folder);
  file.name = file.path.substr(is_below && root.is_sole_input ? root.folder.size() : 0);
  if (is_below) file.trail = root.own_name + &file.path[root.folder.size()];
  return file;
}

size_t FileList::memory() const {
  return text_.size() + entries_.size() * sizeof(Entry) + roots_.size() * 2 * sizeof(Root);
}

}  // namespace quern
