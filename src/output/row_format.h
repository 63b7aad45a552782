#pragma once

#include <quern/detail/rows.h>

#include <functional>
#include <memory>

#include "storage/file_list.h"

namespace quern {

// Writes rows as text, for one thread.
class RowFormatter : public detail::RowWriter {
 public:
  // Passes on what it still holds, and returns the number of rows since the last call.
  virtual uint64_t flush() = 0;
};

// `write` gets the text in pieces, which may end anywhere. `memory` is the thread's share.
std::unique_ptr<RowFormatter> make_row_formatter(Format format, const detail::Table& table,
                                                 const FileList& documents, size_t memory,
                                                 std::function<void(Str)> write);

// Writes rows of one cell as bare JSON values.
std::unique_ptr<RowFormatter> make_json_formatter(const FileList& documents,
                                                  std::function<void(Str)> write);

// Puts what a format needs around its rows. All of a result's text goes through one, in order.
class Framer {
 public:
  Framer(bool is_one_list, std::function<void(Str)> write)
      : is_one_list_(is_one_list), write_(std::move(write)) {}

  void write(Str rows);
  void close();

 private:
  bool is_one_list_;
  std::function<void(Str)> write_;
  bool has_rows_ = false;
};

}  // namespace quern
