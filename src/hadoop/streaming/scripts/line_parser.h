#pragma once

#include "hadoop/streaming/keys/pairs.h"

namespace quern::streaming {

// How a line becomes a pair: the key ends at separator number `key_fields`. A line with fewer
// separators is all key, and so is every line if the separator is empty.
struct LineSplit {
  std::string separator;
  size_t key_fields = 1;

  // Where that separator starts, or npos.
  size_t key_end(Str line) const;

  bool operator==(const LineSplit&) const = default;
};

// Cuts what a command prints into lines, at LF, CR or CRLF, and those into pairs.
class LineParser {
 public:
  LineParser(LineSplit split, PairSink& sink);

  // Put the next bytes here, and then tell `parse` how many there are.
  std::span<char> room();
  void parse(size_t count);

  // A last line counts even without its end.
  void finish();

 private:
  size_t unify_line_ends(char* bytes, size_t count);
  void split_lines(Str lines);

  LineSplit split_;
  PairSink& sink_;
  Buffer text_;
  size_t unfinished_ = 0;  // bytes of a line at the front of the text
  bool after_cr_ = false;
  Buffer offsets_;
  PairArray pairs_;
};

}  // namespace quern::streaming
