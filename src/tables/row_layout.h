#pragma once

#include <string>
#include <vector>

#include "tables/column_names.h"

// Works out, from the first lines of a delimited file, where the job's columns are.

namespace quern {

// A fault that puts the rest of the file in doubt, and so cannot be skipped.
struct LayoutFault {
  std::string reason;
  uint64_t lines_back = 0;
};

struct RowLayout {
  static constexpr uint32_t kHeading = UINT32_MAX;

  std::string separator;
  Positions positions;       // of the job's columns; kHeading for one that a heading gives
  uint32_t least_width = 0;  // a row has at least these fields,
  uint32_t width = 0;        // and any after these are empty
  Fields header;             // if the file has one

  // From a header or a first row, once the positions are known.
  void set_widths(const Fields& record);
  bool fits(const Fields& record) const;
  bool has_headings() const;
};

// Looks at one line after another, and never ahead, since the next may be in another chunk.
class LayoutSearch {
 public:
  static constexpr size_t kMostTitles = 30;
  static constexpr size_t kMostHeaderLines = 20;

  enum class Verdict : uint8_t { passed_over, header, first_row };

  struct Finding {
    Verdict verdict;
    std::string lines_above;  // with which the record began, if it has a quoted line end
  };

  // Sets the separator for a header, and the whole layout for a first row. Throws LayoutFault.
  Finding examine(Str line, const RowSpec& spec, bool is_under_heading, RowLayout& layout);

  // Completes the layout from the whole header record.
  static void read_header(const Fields& names, const RowSpec& spec, RowLayout& layout);

  // At the end of the file. Throws if there were lines, but none gave a layout.
  void give_up(const RowSpec& spec) const;

  // How far above the next record each title is.
  std::vector<uint64_t> titles_above() const;

 private:
  friend struct Serializer;

  struct Title {
    uint64_t line = 0;
    size_t width = 0;  // in filled fields, under the separator that gives the most
    size_t width_with_number = 0;
  };

  Verdict judge(Str record, const RowSpec& spec, bool is_under_heading, RowLayout& layout) const;
  void note_title(Str line, const RowSpec& spec);
  void pass_over(Str line);
  size_t widest(size_t Title::* width) const;

  uint64_t lines_ = 0;  // whose ends were passed over
  std::vector<Title> titles_;
  std::vector<std::string> recent_lines_;  // from one with a quote on, which may begin a record
};

}  // namespace quern
