#include "io/input_files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/fail.h"

namespace quern {
namespace {

using Identity = std::pair<dev_t, ino_t>;

Identity identity_of(const struct stat& status) { return {status.st_dev, status.st_ino}; }

class FolderWalk {
 public:
  FolderWalk(const FolderFilter& filter, std::vector<InputFile>& files)
      : filter_(filter), files_(files) {
    if (struct stat status{}; stat(filter.output.c_str(), &status) == 0) {
      not_to_enter_.push_back(identity_of(status));
    }
  }

  // `folder` ends in a slash.
  void visit(const std::string& folder, Identity identity) {
    std::vector<std::pair<std::string, Identity>> subfolders;
    read_entries(folder, subfolders);
    not_to_enter_.push_back(identity);
    for (const auto& [path, inner] : subfolders) {
      if (std::ranges::count(not_to_enter_, inner) == 0) visit(path, inner);
    }
    not_to_enter_.pop_back();
  }

 private:
  // Closes the folder before the walk descends, so depth costs no descriptors.
  void read_entries(const std::string& folder,
                    std::vector<std::pair<std::string, Identity>>& subfolders) {
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(folder.c_str()), closedir);
    if (!entries) fail_errno("cannot list {}", folder);
    for (const dirent* entry = nullptr; errno = 0, (entry = readdir(entries.get())) != nullptr;) {
      const std::string name = entry->d_name;
      if (is_hidden(name)) continue;
      struct stat status{};
      if (fstatat(dirfd(entries.get()), name.c_str(), &status, 0) != 0) {
        if (is_included(name)) fail_errno("cannot read {}{}", folder, name);
      } else if (S_ISDIR(status.st_mode)) {
        subfolders.emplace_back(folder + name + '/', identity_of(status));
      } else if (S_ISREG(status.st_mode) && is_included(name)) {
        files_.push_back({.path = folder + name, .size = static_cast<uint64_t>(status.st_size)});
      }
    }
    if (errno != 0) fail_errno("cannot list {}", folder);
  }

  bool is_included(const std::string& name) const {
    return filter_.include.empty() || std::ranges::any_of(filter_.include, [&](const auto& glob) {
             return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
           });
  }

  const FolderFilter& filter_;
  std::vector<InputFile>& files_;
  std::vector<Identity> not_to_enter_;  // the output, and ancestors that a link may lead back to
};

}  // namespace

bool is_hidden(const std::string& name) {
  return name.starts_with('.') || name == "_SUCCESS" || name == "_logs" || name == "_temporary";
}

std::vector<InputFile> list_input_files(const std::vector<std::string>& paths,
                                        const FolderFilter& filter) {
  std::vector<InputFile> files;
  for (const std::string& path : paths) {
    struct stat status{};
    if (path != "-" && stat(path.c_str(), &status) != 0) fail_errno("cannot read {}", path);
    if (!S_ISDIR(status.st_mode)) {
      files.push_back({.path = path,
                       .name = path,
                       .size = static_cast<uint64_t>(status.st_size),
                       .is_pipe = !S_ISREG(status.st_mode)});
      continue;
    }
    const std::string folder = path.ends_with('/') ? path : path + '/';
    const auto first = std::ssize(files);
    FolderWalk(filter, files).visit(folder, identity_of(status));
    std::ranges::sort(files.begin() + first, files.end(), {}, &InputFile::path);
    for (auto file = files.begin() + first; file != files.end(); ++file) {
      file->name = paths.size() == 1 ? file->path.substr(folder.size()) : file->path;
    }
  }
  return files;
}

}  // namespace quern
