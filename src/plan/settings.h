#pragma once

#include <cstdint>
#include <string>

namespace quern {

enum class Format : uint8_t { tsv, jsonl, sexp };

// The options that every job has, and that a back end needs.
struct Settings {
  std::string output;  // a folder; empty for standard output
  bool overwrite = false;
  Format format = Format::tsv;
  size_t parts = 0;  // 0 lets the size of the result decide

  std::string encoding;  // canonical; empty for UTF-8
  bool skip_bad_records = false;

  unsigned threads = 0;
  size_t memory = 0;
  std::string temp_folder;
  size_t split_size = 0;  // 0 lets the back end decide
};

}  // namespace quern
