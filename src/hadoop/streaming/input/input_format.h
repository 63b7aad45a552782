#pragma once

#include <memory>
#include <vector>

#include "hadoop/streaming/console.h"
#include "hadoop/streaming/keys/pairs.h"
#include "storage/input_files.h"

namespace quern::streaming {

struct InputFormat {
  enum class Kind : uint8_t { text, key_value, n_lines, combined };

  Kind kind = Kind::text;
  std::string delimiter;  // of records; empty for LF, CR and CRLF
  char key_separator = '\t';
  uint64_t too_long = UINT64_MAX;  // a record of this size, with its end, is dropped

  uint64_t lines_per_map = 1;
  uint64_t wanted_maps = 0;  // 0 lets the size of the input decide
  uint64_t least_split_size = 1;
  uint64_t block_size = 0;
  uint64_t combined_size = 0;  // 0 for that of a split

  PairType type() const { return {kind == Kind::key_value ? Type::text : Type::number}; }
};

// Whole records of one file.
struct Piece {
  const InputFile* file;
  // As Hadoop tells them to a task: the records that start after `start`, and up to its end.
  uint64_t start;
  uint64_t length;
  // Where those records lie. A compressed file is one piece.
  uint64_t begin;
  uint64_t end;
};

// The input of one map task.
struct Split {
  std::vector<Piece> pieces;
  uint64_t size = 0;
  uint64_t place = 0;  // among the splits, in input order
};

// In the order of Hadoop's task numbers: by falling size. They point into `files`.
std::vector<Split> make_splits(const std::vector<InputFile>& files, const InputFormat& format,
                               Console& console);

// By Hadoop's list of suffixes, which is not quite quern's.
bool hadoop_decompresses(Str path);

// Nothing is opened until the source is read.
std::unique_ptr<PairSource> read_split(const Split& split, const InputFormat& format);

}  // namespace quern::streaming
