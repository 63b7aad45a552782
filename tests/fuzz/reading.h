#pragma once

#include <quern/job.h>

#include <string>
#include <vector>

#include "tables/fields.h"

namespace quern::test {

// What a job's first map function makes of one file, with --bad-records skip.
struct Reading {
  std::vector<std::string> keys;
  std::string skipped;
  std::string error;
  std::string verdict;  // of the surveys, if the whole file was read
};

// Reads the bytes in one chunk and in small ones, expects the same of both, and returns that.
Reading read_however_cut(const JobFunction& function, const std::string& file_name, Str bytes,
                         Quotes quotes = Quotes::unstated);

}  // namespace quern::test
