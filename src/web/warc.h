#pragma once

#include <quern/types.h>

#include <optional>
#include <string>

#include "web/lookahead.h"

namespace quern {

// Reads the records of a WARC or WET file. After a bad one it goes on at the next that it finds.
class WarcReader {
 public:
  struct Record {
    uint64_t offset = 0;
    std::string header;
    std::string fault;  // the cause and the remedy, if it is a bad record
  };

  explicit WarcReader(Lookahead& input) : input_(input) {}

  static bool starts_record(Str bytes);

  // Reads up to the block, which can then be seen through `peek_block`. Nothing at the end.
  std::optional<Record> next_header();

  // For a record without a fault: the start of its block, and then the rest. `read_block` appends
  // it to `log` if there is one, and may find a fault.
  uint64_t block_size() const { return block_size_; }
  Str peek_block();
  void read_block(Record& record, ByteLog* log);

 private:
  void skip_line_ends();
  void skip_to_record();
  std::string cut_off();

  Lookahead& input_;
  uint64_t block_size_ = 0;
  bool is_lost_ = false;  // the last record was bad
  bool damage_is_told_ = false;
};

}  // namespace quern
