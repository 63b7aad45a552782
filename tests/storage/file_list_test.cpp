#include "storage/file_list.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace quern {
namespace {

TEST(FileList, SortsAsWholePathsDo) {
  std::mt19937 random(1);
  std::vector<std::string> paths(2000);
  FileList files;
  files.add_root({"a/", "own/", true});
  for (std::string& path : paths) {
    for (size_t size = 1 + random() % 6; size > 0; --size) path += "a/.0\xE9"[random() % 5];
    files.add(path, path.size());
  }
  files.sort_from(0);
  files.drop_repeats();
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());

  ASSERT_EQ(files.size(), paths.size());
  for (size_t i = 0; i < paths.size(); ++i) {
    const InputFile file = files[i];
    ASSERT_EQ(file.path, paths[i]);
    ASSERT_EQ(file.size, paths[i].size());
    const bool is_below = paths[i].starts_with("a/");
    ASSERT_EQ(file.name, paths[i].substr(is_below ? 2 : 0));
    ASSERT_EQ(file.trail, is_below ? "own/" + file.name : "");
  }
}

}  // namespace
}  // namespace quern
