#pragma once

#include <filesystem>

namespace quern::cluster {

// What a cluster runs on.
struct Software {
  std::filesystem::path java_home;
  std::filesystem::path jars;
};

// Finds Java 25 or later, and Hadoop's jars in the cache. The first call has Maven fetch them, and
// says so on standard error.
Software obtain_software();

}  // namespace quern::cluster
