#include "storage/input_files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include "base/ascii.h"
#include "base/fail.h"
#include "runtime/parallel.h"
#include "storage/bookkeeping.h"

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

std::vector<Entry> next_entries(DIR* entries, const std::string& folder, FolderSurvey& survey) {
  std::vector<Entry> batch;
  while (batch.size() < kEntriesAtOnce) {
    errno = 0;
    const dirent* const entry = readdir(entries);
    if (entry == nullptr && errno != 0) fail_errno("cannot list {}", folder);
    if (entry == nullptr) break;
    if (survey.admits(folder, entry->d_name)) batch.push_back({entry->d_name});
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
  FolderSurvey visit(const std::string& folder, Identity identity) {
    const size_t files_before = files_.size();
    FolderSurvey survey;
    std::vector<std::pair<std::string, Identity>> subfolders;
    read_entries(folder, survey, subfolders);
    not_to_enter_.push_back(identity);
    for (const auto& [path, inner] : subfolders) {
      if (may_enter(inner)) survey.add(visit(path, inner));
    }
    not_to_enter_.pop_back();
    if (files_.size() > files_before) survey.refuse_stale_files();
    return survey;
  }

  void visit_matches(const std::string& glob) {
    // Where `**` crosses folders differs from shell to shell, and glob(3) would miss files.
    if (glob.contains("**")) {
      fail<UsageError>("{}: ** is not supported; give the folder, and --include for the names",
                       glob);
    }
    FolderSurvey survey;
    bool is_found = false;
    for (const std::string& path : glob_locally(glob)) {
      if (!survey.admits_match(glob, path)) continue;
      struct stat status{};
      if (stat(path.c_str(), &status) != 0) fail_errno("cannot read {}", path);
      if (!may_enter(identity_of(status))) continue;
      is_found = true;
      files_.add_root(root_at(path));
      if (S_ISDIR(status.st_mode)) survey.add(visit(with_final_slash(path), identity_of(status)));
      if (S_ISREG(status.st_mode)) files_.add(path == "-" ? "./-" : path, status.st_size);
    }
    if (!is_found) fail("cannot read {}: no file has that name or matches it", glob);
    survey.refuse_stale_files();
  }

 private:
  bool may_enter(Identity identity) const {
    return !std::ranges::contains(not_to_enter_, identity);
  }

  // Closes the folder before the walk descends, so depth costs no descriptors.
  void read_entries(const std::string& folder, FolderSurvey& survey,
                    std::vector<std::pair<std::string, Identity>>& subfolders) {
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(folder.c_str()), closedir);
    if (!entries) fail_errno("cannot list {}", folder);
    for (std::vector<Entry> batch;
         !(batch = next_entries(entries.get(), folder, survey)).empty();) {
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
                   may_enter(identity_of(status))) {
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

bool FolderFilter::includes(const std::string& file_name) const {
  return include.empty() || std::ranges::any_of(include, [&](const std::string& glob) {
           return fnmatch(glob.c_str(), file_name.c_str(), 0) == 0;
         });
}

bool is_remote(const std::string& path) {
  const auto scheme_end = std::ranges::find_if_not(path, ascii::is_alphanumeric);
  return ascii::is_letter(path[0]) && std::string_view(scheme_end, path.end()).starts_with(":/");
}

void refuse_remote(const std::string& path) {
  if (!is_remote(path)) return;
  fail<UsageError>("{} is not on this machine; add --on hadoop, or give a path without a scheme",
                   path);
}

bool is_glob(const std::string& path) { return path.find_first_of("*?[{") != std::string::npos; }

std::vector<std::string> glob_locally(const std::string& pattern) {
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> free_found(&found, globfree);
  const auto is_fatal = [](const char* /*folder*/, int error) -> int {
    return error != ENOENT && error != ENOTDIR;
  };
  if (glob(pattern.c_str(), GLOB_BRACE | GLOB_NOSORT, is_fatal, &found) == GLOB_ABORTED) {
    fail_errno("cannot list a folder that the input '{}' needs", pattern);
  }
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

FileList::Root root_at(const std::string& path, bool is_sole_input) {
  return {with_final_slash(path), name_of_folder(path) + '/', is_sole_input};
}

std::string with_final_slash(const std::string& folder) {
  return folder.ends_with('/') ? folder : folder + '/';
}

void expand_local_path(const std::string& path, const FolderFilter& filter, FileList& files,
                       size_t threads) {
  refuse_remote(path);
  struct stat status{};
  if (path != "-" && stat(path.c_str(), &status) != 0) {
    if (!is_glob(path) || (errno != ENOENT && errno != ENAMETOOLONG))
      fail_errno("cannot read {}", path);
    FolderWalk(filter, files, threads).visit_matches(path);
  } else if (S_ISDIR(status.st_mode)) {
    FolderWalk(filter, files, threads).visit(with_final_slash(path), identity_of(status));
  } else {
    files.add(path, status.st_size, !S_ISREG(status.st_mode));
  }
}

FileList list_input_files(const std::vector<std::string>& paths, const PathExpander& expand) {
  FileList files;
  for (const std::string& path : paths) {
    const size_t first = files.size();
    files.add_root(root_at(path, paths.size() == 1));
    expand(path, files);
    files.sort_from(first);
  }
  return files;
}

}  // namespace quern
