#pragma once

#include <functional>
#include <string>

#include "os/private_folder.h"

namespace quern {

// For --check: runs a job in several ways, and compares what each gives with the first.
class Comparison {
 public:
  // Writes the job's result, as lines, to a folder of that name.
  using Run = std::function<void(const std::string& output)>;

  explicit Comparison(const std::string& temp_folder);

  // `how` completes "the job was run ...". Throws an Error that shows the first row that differs,
  // whose key is its first `key_fields` fields, and ends with `likely_cause`.
  void add(const std::string& how, const Run& run, size_t key_fields,
           std::string_view likely_cause);

  // For when all have been added.
  std::string verdict() const;

 private:
  std::string output_of(size_t run) const;

  PrivateFolder folder_;
  std::string first_how_;
  size_t runs_ = 0;
};

}  // namespace quern
