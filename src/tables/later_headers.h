#pragma once

#include <bitset>

#include "tables/row_layout.h"

namespace quern {

// Knows a header among the rows, where files were joined. Such a record has two or more names that
// the job or the first header knows, and no field that starts like a number.
class LaterHeaders {
 public:
  enum class Verdict : uint8_t {
    row,
    same_order,
    other_order,
    header_or_row,  // the name of the only column
  };

  // Both must outlive it.
  LaterHeaders(const RowSpec& spec, const RowLayout& layout);

  // `record` is the text that gave the fields.
  Verdict judge(const Fields& fields, Str record) const;

  // The rest are quick tests, for records that fit the layout. Any header passes them.

  // What the first byte of a field says about its record.
  enum class Sign : uint8_t { no_header, no_name, maybe_name };
  Sign sign_of(char first) const;
  bool may_be_name(Str field) const {
    return name_ends_[ends_of(field)] && starts_name_[uint8_t(field.front())];
  }
  size_t least_names() const { return least_names_; }

  template <typename Range>
  bool may_be_header(const Range& fields) const {
    size_t names = 0;
    for (const Str field : fields) {
      if (field.empty()) continue;
      if (starts_value_[uint8_t(field.front())]) return false;
      if (may_be_name(field)) names += is_name(field);
    }
    return names >= least_names_;
  }

 private:
  // A hash of the first and the last byte that is blind to case.
  static size_t ends_of(Str name) { return (name.front() & 31) * 32 + (name.back() & 31); }

  void add_spelling(Str name);
  bool is_name(Str field) const;
  size_t count_names(const Fields& fields) const;
  bool is_header(const Fields& fields) const;
  bool keeps_order(const Fields& header) const;
  bool ends_in_other_header(const Fields& fields) const;

  const RowSpec& spec_;
  const RowLayout& layout_;
  Fields names_;  // plain and sorted
  size_t least_names_;
  std::bitset<256> starts_name_;
  std::bitset<256> starts_value_;
  std::bitset<1024> name_ends_;
};

}  // namespace quern
