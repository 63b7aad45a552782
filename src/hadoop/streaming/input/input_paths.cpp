#include "hadoop/streaming/input/input_paths.h"

#include <algorithm>
#include <filesystem>

#include "base/fail.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

constexpr Str kRecursive = "mapreduce.input.fileinputformat.input.dir.recursive";
constexpr Str kIgnoreFolders =
    "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";

// Commas inside braces belong to the glob.
std::vector<std::string> split_globs(Str list) {
  std::vector<std::string> globs(1);
  int depth = 0;
  for (const char byte : list) {
    depth += byte == '{' ? 1 : byte == '}' ? -1 : 0;
    if (byte == ',' && depth == 0) {
      globs.emplace_back();
    } else {
      globs.back() += byte;
    }
  }
  return globs;
}

bool is_skipped(const fs::path& path) {
  const fs::path normal = fs::absolute(path).lexically_normal();
  const std::string name = (normal.has_filename() ? normal : normal.parent_path()).filename();
  return name.starts_with('_') || name.starts_with('.');
}

std::vector<fs::path> expand_glob(const std::string& pattern) {
  const std::vector<std::string> matches = glob_locally(pattern);
  std::vector<fs::path> paths(matches.begin(), matches.end());
  if (paths.empty()) {
    fail("the input '{}' {}", pattern, is_glob(pattern) ? "matches no file" : "does not exist");
  }
  std::erase_if(paths, is_skipped);
  if (paths.empty()) {
    fail("Hadoop does not see the input {}, since its name starts with _ or a dot; rename it",
         pattern);
  }
  std::ranges::sort(paths);
  return paths;
}

class Lister {
 public:
  explicit Lister(const Properties& properties)
      : recursive_(properties.flag(kRecursive, false)),
        ignores_folders_(properties.flag(kIgnoreFolders, false)) {}

  void add(const fs::path& path, bool is_in_folder) {
    const fs::file_status status = fs::status(path);
    if (fs::is_regular_file(status)) {
      files.push_back({.path = path, .size = fs::file_size(path)});
    } else if (!fs::is_directory(status)) {
      fail("the input {} is neither a file nor a folder; save its data in a file", path.string());
    } else if (!is_in_folder || recursive_) {
      std::vector<fs::path> entries(fs::directory_iterator(path), {});
      std::erase_if(entries, is_skipped);
      std::ranges::sort(entries);
      for (const fs::path& entry : entries) add(entry, true);
    } else if (!ignores_folders_) {
      fail("{} is a folder inside an input folder; to read it, add -D {}=true", path.string(),
           kRecursive);
    }
  }

  std::vector<InputFile> files;

 private:
  bool recursive_;
  bool ignores_folders_;
};

}  // namespace

std::string local_path(Str uri) {
  for (const Str start : {"file:///", "file://localhost/"}) {
    if (uri.starts_with(start)) return std::string(uri.substr(start.size() - 1));
  }
  if (uri.starts_with("file://")) {
    fail<UsageError>("{} names a host; write file:///PATH with three slashes, or just PATH", uri);
  }
  if (constexpr Str kScheme = "file:"; uri.starts_with(kScheme)) {
    return std::string(uri.substr(kScheme.size()));
  }
  std::string path(uri);
  refuse_remote(path);
  return path;
}

std::string file_uri(const std::string& path) {
  const fs::path normal = fs::absolute(path).lexically_normal();
  return "file:" + (normal.has_filename() ? normal : normal.parent_path()).string();
}

std::vector<InputFile> find_input_files(const std::vector<std::string>& inputs,
                                        const Properties& properties) {
  Lister lister(properties);
  for (const std::string& list : inputs) {
    for (const std::string& pattern : split_globs(list)) {
      for (const fs::path& path : expand_glob(local_path(pattern))) lister.add(path, false);
    }
  }
  return std::move(lister.files);
}

}  // namespace quern::streaming
