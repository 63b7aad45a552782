#pragma once

#include <quern/decimal.h>
#include <quern/inputs.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

// Inputs whose records have named fields: delimited rows and JSON Lines.

namespace quern {

// A column that a job reads from delimited rows.
struct Column {
  // "movie", or "movie|film" for either. Case, spaces, '_' and '-' do not count.
  Column(std::string any_of) : names(std::move(any_of)) {}
  Column(const char* any_of) : names(any_of) {}

  // Knowing that a column holds numbers helps to tell a header from a row.
  static Column of_numbers(std::string any_of) {
    Column column(std::move(any_of));
    column.holds_numbers = true;
    return column;
  }

  std::string names;
  bool holds_numbers = false;
};

// How to find the columns where a header does not say. An order names the columns from the left,
// with commas between. A colon after the first name, as in "city:,day,rain", lets a heading such as
// "Oslo:" give that column for the rows below it.
struct ColumnOrder {
  // What the user gave for --columns, if anything. It overrules a header.
  std::string given;
  // Otherwise, a file without a header has this order, if its first row passes the test.
  std::string usual;
  std::function<bool(std::span<const std::string> fields)> looks_usual;
};

namespace detail {

[[noreturn]] void fail_no_such_field(size_t field, size_t fields);

// Finds the rows of chunks, for one thread.
class RowScanner {
 public:
  virtual ~RowScanner() = default;

  virtual void start(Text text, Str carried) = 0;

  // Some rows, valid until the next call; none at the end. Each is a Str in its line of the text,
  // and then its fields, which are padded.
  virtual std::span<const Str> next() = 0;

  virtual void reject(Str place, Str reason) const = 0;
  virtual std::optional<Decimal> read_number(const Str* row, size_t column) const = 0;
};

struct RowSource {
  TextInput text;
  size_t columns;
  std::function<std::unique_ptr<RowScanner>()> make_scanner;
};

}  // namespace detail

// The fields that the job asked for, in that order. They are valid during the call.
class Row {
 public:
  Row(const Str* cells, size_t fields, const detail::RowScanner& scanner, const Text& text)
      : cells_(cells), fields_(fields), scanner_(&scanner), text_(&text) {}

  // Without quotes or escapes. A JSON field that is missing or null is empty.
  PaddedStr operator[](size_t column) const {
    if (column >= fields_) detail::fail_no_such_field(column, fields_);
    return {cells_[column + 1].data(), cells_[column + 1].size()};
  }

  // A field that is not a finite number makes the row a bad record, and gives nothing.
  [[gnu::always_inline]] std::optional<Decimal> number(size_t column) const {
    // The forms 4 and 4.5 take one path, since a branch between them would be mispredicted.
    const PaddedStr field = (*this)[column];
    const uint32_t digits =
        (detail::load<uint32_t>(field.data()) ^ 0x302E30) & (field.size() == 1 ? 0xFF : 0xFFFFFF);
    if ((field.size() | 2) != 3 || ((digits | (digits + 0x060F06)) & 0xF0F0F0) != 0) [[unlikely]] {
      return scanner_->read_number(cells_, column);
    }
    const uint64_t units = (10 * (digits & 0xFF) + (digits >> 16)) * (Decimal::kUnitsInOne / 10);
    return Decimal::from_units(units);
  }

  Document document() const { return text_->document(); }

  // As Text::reject.
  void reject(Str reason) const { scanner_->reject(cells_[0], reason); }

 private:
  const Str* cells_;
  size_t fields_;
  const detail::RowScanner* scanner_;
  const Text* text_;
};

class RowInput {
 public:
  explicit RowInput(detail::RowSource source) : source_(std::move(source)) {}

  // `function(row, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, Row> Function>
  Pairs<K, V> map(Function function) const {
    return source_.text.map_carried<K, V>([function = std::move(function),
                                           stride = source_.columns + 1,
                                           make = source_.make_scanner,
                                           scanner = std::shared_ptr<detail::RowScanner>()](
                                              Text text, Str carried, auto& emit) mutable {
      if (!scanner) scanner = make();  // in each thread's own copy
      scanner->start(text, carried);
      for (auto rows = scanner->next(); !rows.empty(); rows = scanner->next()) {
        for (const Str *row = rows.data(), *end = row + rows.size(); row != end; row += stride) {
          try {
            function(Row(row, stride - 1, *scanner, text), emit);
          } catch (...) {
            detail::interrupted_line = row->data();
            throw;
          }
        }
      }
    });
  }

 private:
  detail::RowSource source_;
};

}  // namespace quern
