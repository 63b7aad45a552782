#pragma once

#include <quern/rows.h>

#include <string>
#include <tuple>
#include <vector>

// Works out, from the first lines of a delimited file, where the job's columns are.

namespace quern {

struct RowSpec {
  // Throws a UsageError if the given order lacks a column.
  RowSpec(std::vector<Column> wanted, ColumnOrder column_order);

  // For messages.
  Str name_of(size_t column) const;

  std::vector<Column> columns;
  ColumnOrder order;
};

// A fault that puts the rest of the file in doubt, and so cannot be skipped.
struct LayoutFault {
  std::string reason;
  uint64_t lines_back = 0;
};

struct RowLayout {
  static constexpr uint32_t kLabel = UINT32_MAX;

  std::string separator;
  std::vector<uint32_t> positions;  // of the job's columns; kLabel for the block's label
  uint32_t least_width = 0;         // a row has at least these fields,
  uint32_t width = 0;               // and any after these are empty
  std::vector<std::string> header;  // if the file has one

  bool has_blocks() const;
  auto fields() { return std::tie(separator, positions, least_width, width, header); }
};

// Looks at one line after another, and never ahead, since the next may be in another chunk.
class LayoutSearch {
 public:
  static constexpr size_t kMostTitles = 30;

  enum class Verdict : uint8_t { passed_over, header, first_row };

  // Sets the separator for a header, and the whole layout for a first row. Throws LayoutFault.
  Verdict examine(Str line, const RowSpec& spec, bool in_block, RowLayout& layout);

  // Completes the layout from the whole header record.
  static void read_header(const std::vector<std::string>& names, const RowSpec& spec,
                          RowLayout& layout);

  // At the end of the file. Throws if there were lines, but none gave a layout.
  void give_up(const RowSpec& spec) const;

  // How far above the next line each title is.
  std::vector<uint64_t> titles_above() const;

  auto fields() { return std::tie(lines_, titles_, widest_, widest_with_number_); }

 private:
  void note_title(Str line, const RowSpec& spec);

  uint64_t lines_ = 0;  // whose ends were passed over
  std::vector<uint64_t> titles_;
  size_t widest_ = 0;  // of the titles, in cells
  size_t widest_with_number_ = 0;
};

}  // namespace quern
