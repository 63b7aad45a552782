#pragma once

#include <quern/decimal.h>
#include <quern/detail/short_numbers.h>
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

// What the rows of one batch share.
struct RowBatch {
  std::unique_ptr<RowScanner> scanner;
  ShortNumbers numbers;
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
  Row(const Str* cells, size_t fields, size_t place, detail::RowBatch& batch, const Text& text)
      : cells_(cells), fields_(fields), place_(place), batch_(&batch), text_(&text) {}

  // Without quotes or escapes. A JSON field that is missing or null is empty.
  PaddedStr operator[](size_t column) const {
    if (column >= fields_) detail::fail_no_such_field(column, fields_);
    return {cells_[column + 1].data(), cells_[column + 1].size()};
  }

  // A field that is not a finite number makes the row a bad record, and gives nothing.
  [[gnu::always_inline]] std::optional<Decimal> number(size_t column) const {
    if (const detail::ShortNumber usual = short_number(*this, column); usual.is_valid())
        [[likely]] {
      return usual.to_decimal();
    }
    // Made anew, or the usual result would go through memory too.
    const std::optional<Decimal> other = batch_->scanner->read_number(cells_, column);
    if (!other) return std::nullopt;
    return Decimal::from_units(other->units());
  }

  Document document() const { return text_->document(); }

  // As Text::reject.
  void reject(Str reason) const { batch_->scanner->reject(cells_[0], reason); }

 private:
  [[gnu::always_inline]] friend detail::ShortNumber short_number(const Row& row, size_t column) {
    if (column >= row.fields_) detail::fail_no_such_field(column, row.fields_);
    return row.batch_->numbers.at(row.place_, column);
  }

  const Str* cells_;
  size_t fields_;
  size_t place_;  // in the batch
  detail::RowBatch* batch_;
  const Text* text_;
};

namespace detail {

template <typename Function>
struct EachRow {
  Function function;
  size_t columns;
  std::function<std::unique_ptr<RowScanner>()> make_scanner;
  std::shared_ptr<RowBatch> own;  // made in each thread's own copy

  // In line, so that the emitter's place stays in registers.
  [[gnu::always_inline]] void operator()(Text text, Str carried, auto& emit) {
    if (!own) own = std::make_shared<RowBatch>(make_scanner(), ShortNumbers(columns));
    RowBatch& batch = *own;
    const size_t fields = columns;
    batch.scanner->start(text, carried);
    for (auto rows = batch.scanner->next(); !rows.empty(); rows = batch.scanner->next()) {
      batch.numbers.start(rows);
      size_t place = 0;
      for (const Str *row = rows.data(), *end = row + rows.size(); row != end; row += 1 + fields) {
        try {
          function(Row(row, fields, place++, batch, text), emit);
        } catch (...) {
          interrupted_line = row->data();
          throw;
        }
      }
    }
  }
};

}  // namespace detail

class RowInput {
 public:
  explicit RowInput(detail::RowSource source) : source_(std::move(source)) {}

  // `function(row, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, Row> Function>
  Pairs<K, V> map(Function function) const {
    return source_.text.map_carried<K, V>(detail::EachRow<Function>{
        std::move(function), source_.columns, source_.make_scanner, nullptr});
  }

 private:
  detail::RowSource source_;
};

}  // namespace quern
