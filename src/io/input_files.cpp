#include "io/input_files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include "base/fail.h"
#include "base/parallel.h"

namespace quern {
namespace {

using Identity = std::pair<dev_t, ino_t>;

Identity identity_of(const struct stat& status) { return {status.st_dev, status.st_ino}; }

struct Entry {
  std::string name;
  struct stat status{};
  int error = 0;
};

// Enough to be worth several threads.
constexpr size_t kEntriesAtOnce = 1000;

std::vector<Entry> next_entries(DIR* entries, const std::string& folder) {
  std::vector<Entry> batch;
  while (batch.size() < kEntriesAtOnce) {
    errno = 0;
    const dirent* const entry = readdir(entries);
    if (entry == nullptr && errno != 0) fail_errno("cannot list {}", folder);
    if (entry == nullptr) break;
    if (!is_hidden(entry->d_name)) batch.push_back({entry->d_name});
  }
  return batch;
}

class FolderWalk {
 public:
  FolderWalk(const FolderFilter& filter, FileList& files, size_t threads)
      : threads_(threads), filter_(filter), files_(files) {
    for (const std::string& written : {filter.output, filter.report}) {
      struct stat status{};
      if (stat(written.c_str(), &status) == 0) not_to_enter_.push_back(identity_of(status));
    }
  }

  // `folder` ends in a slash.
  void visit(const std::string& folder, Identity identity) {
    std::vector<std::pair<std::string, Identity>> subfolders;
    read_entries(folder, subfolders);
    not_to_enter_.push_back(identity);
    for (const auto& [path, inner] : subfolders) {
      if (!std::ranges::contains(not_to_enter_, inner)) visit(path, inner);
    }
    not_to_enter_.pop_back();
  }

 private:
  // Closes the folder before the walk descends, so depth costs no descriptors.
  void read_entries(const std::string& folder,
                    std::vector<std::pair<std::string, Identity>>& subfolders) {
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(folder.c_str()), closedir);
    if (!entries) fail_errno("cannot list {}", folder);
    for (std::vector<Entry> batch; !(batch = next_entries(entries.get(), folder)).empty();) {
      for_each_in_parallel(
          batch.size(), batch.size() < kEntriesAtOnce ? 1 : threads_, [&](size_t i) {
            if (fstatat(dirfd(entries.get()), batch[i].name.c_str(), &batch[i].status, 0) != 0)
              batch[i].error = errno;
          });
      for (const auto& [name, status, error] : batch) {
        if (error != 0) {
          errno = error;
          if (filter_.includes(name)) fail_errno("cannot read {}{}", folder, name);
        } else if (S_ISDIR(status.st_mode)) {
          subfolders.emplace_back(folder + name + '/', identity_of(status));
        } else if (S_ISREG(status.st_mode) && filter_.includes(name) &&
                   !std::ranges::contains(not_to_enter_, identity_of(status))) {
          files_.add(folder + name, status.st_size);
        }
      }
    }
  }

  size_t threads_;
  const FolderFilter& filter_;
  FileList& files_;
  std::vector<Identity> not_to_enter_;  // the output, and ancestors that a link may lead back to
};

// Also for "." and "..".
std::string name_of_folder(const std::string& path) {
  const auto full =
      path.starts_with('.') ? std::filesystem::absolute(path) : std::filesystem::path(path);
  return (full / "").lexically_normal().parent_path().filename();
}

}  // namespace

bool is_hidden(const std::string& name) {
  return name.starts_with('.') || name == "_SUCCESS" || name == "_logs" || name == "_temporary";
}

bool FolderFilter::includes(const std::string& file_name) const {
  return include.empty() || std::ranges::any_of(include, [&](const std::string& glob) {
           return fnmatch(glob.c_str(), file_name.c_str(), 0) == 0;
         });
}

bool is_remote(const std::string& path) {
  const size_t scheme_size = path.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789");
  return scheme_size > 0 && scheme_size != std::string::npos &&
         path.compare(scheme_size, 3, "://") == 0;
}

void refuse_remote(const std::string& path) {
  if (is_remote(path)) fail<UsageError>("{} is not on this machine; add --on hadoop", path);
}

std::string with_final_slash(const std::string& folder) {
  return folder.ends_with('/') ? folder : folder + '/';
}

void expand_local_path(const std::string& path, const FolderFilter& filter, FileList& files,
                       size_t threads) {
  refuse_remote(path);
  struct stat status{};
  if (path != "-" && stat(path.c_str(), &status) != 0) fail_errno("cannot read {}", path);
  if (S_ISDIR(status.st_mode)) {
    FolderWalk(filter, files, threads).visit(with_final_slash(path), identity_of(status));
  } else {
    files.add(path, status.st_size, !S_ISREG(status.st_mode));
  }
}

FileList list_input_files(const std::vector<std::string>& paths, const PathExpander& expand) {
  FileList files;
  for (const std::string& path : paths) {
    const size_t first = files.size();
    files.add_root({with_final_slash(path), name_of_folder(path) + '/', paths.size() == 1});
    expand(path, files);
    files.sort_from(first);
  }
  return files;
}

}  // namespace quern
