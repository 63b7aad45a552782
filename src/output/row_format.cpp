#include "output/row_format.h"

#include <charconv>
#include <cmath>
#include <format>

#include "base/fractions.h"
#include "base/units.h"
#include "output/quoting.h"
#include "runtime/buffer.h"

namespace quern {
namespace {

constexpr size_t kPieceSize = 256 * kKiB;
constexpr size_t kLongestInteger = 20;

using detail::PaddedString;
using detail::put_bytes;

// Up to eight digits are made at once, in the bytes of one word: it is halved into lanes of four
// digits, then two, then one. A lane is divided by 100 as x * 10486 >> 20, and by 10 as
// x * 103 >> 10, which is exact for such small numbers. May overshoot by eight bytes.
char* put_integer(char* out, uint64_t value) {
  if (value >= 100'000'000) return std::to_chars(out, out + kLongestInteger, value).ptr;
  const uint64_t fours = value / 10'000 | (value % 10'000) << 32;
  const uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000007F0000007F;
  const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
  const uint64_t digits = tens | (twos - 10 * tens) << 8;
  const int zeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
  const uint64_t text = (digits | 0x3030303030303030) >> (8 * zeros);
  std::memcpy(out, &text, sizeof text);
  return out + 8 - zeros;
}

// The text before each column, and after the last.
std::vector<PaddedString> column_marks(Format format, const detail::Table& table) {
  const size_t columns = table.columns.size();
  std::vector<std::string> marks;
  for (const auto& [name, type] : table.columns) {
    const bool first = marks.empty();
    if (format == Format::tsv) marks.emplace_back(first ? "" : "\t");
    if (format == Format::sexp) marks.emplace_back(first ? " (" : " ");
    if (format == Format::jsonl)
      marks.push_back(std::format("{}{}:", first ? '{' : ',', quoted(name, Quoting::json)));
  }
  constexpr std::array<Str, 3> kRowEnds{"\n", "}\n", ")"};
  marks.emplace_back(kRowEnds.at(static_cast<size_t>(format)));
  if (format == Format::sexp) {  // a key or a value of several columns is a list
    for (const auto& [begin, end] :
         {std::pair{size_t{0}, table.key_columns}, std::pair{table.key_columns, columns}}) {
      if (end - begin < 2) continue;
      marks[begin] += '(';
      marks[end].insert(0, 1, ')');
    }
  }
  return std::vector<PaddedString>(marks.begin(), marks.end());
}

struct Names {
  ByteLog text;
  std::vector<size_t> ends{0};
  size_t longest = 0;
  bool too_many = false;

  PaddedStr of(Document document) const {
    const size_t end = ends.at(size_t{document.index} + 1);
    return {text.data() + ends[document.index], end - ends[document.index]};
  }
};

template <Format kFormat>
class TextRows final : public RowFormatter {
 public:
  TextRows(std::vector<PaddedString> marks, const FileList& documents, size_t memory,
           std::function<void(Str)> write)
      : documents_(documents),
        most_name_bytes_(memory / 4),
        marks_(std::move(marks)),
        write_(std::move(write)) {}

  void raw(Str value) override {
    if (kFormat != Format::tsv || depth_ > 0) return text(value);
    end_cell(put_bytes(begin_cell(value.size()), value));
  }

  void text(Str value) override {
    end_cell(put_quoted(begin_cell(quoted_bound(value.size())), value, quoting()));
  }

  void negative(uint64_t magnitude) override {
    end_cell(put_integer(put_bytes(begin_cell(1 + kLongestInteger), "-"), magnitude));
  }

  void fraction(float value) override { put_real(value); }
  void fraction(double value) override { put_real(value); }
  void fraction(Decimal value) override {
    end_cell(put_fraction(begin_cell(kLongestFraction), value));
  }

  void missing() override {
    const Str mark = kIsJson ? "null" : kFormat == Format::sexp ? "()" : "\\N";
    end_cell(put_bytes(begin_cell(mark.size()), mark));
  }

  void scalars(std::span<const uint64_t> values) override {
    put_each(values, kLongestInteger,
             [](char* out, uint64_t value) { return put_integer(out, value); });
  }

  void scalars(std::span<const Document> values) override {
    const Names& names = names_with("");
    if (names.too_many) {
      for (const Document value : values) text(documents_[value.index].name);
      return;
    }
    put_each(values, names.longest,
             [&](char* out, Document value) { return put_bytes(out, names.of(value)); });
  }

  void scalars(std::span<const Place> values) override {
    if (documents_.size() == 1) {
      put_each(values, kLongestInteger,
               [](char* out, Place value) { return put_integer(out, value.line); });
      return;
    }
    const Names& names = names_with(":");
    if (names.too_many) {
      for (const Place value : values)
        text(std::format("{}:{}", documents_[value.document.index].name, value.line));
      return;
    }
    put_each(values, names.longest + kLongestInteger, [&](char* out, Place value) {
      out = put_bytes(out, names.of(value.document));
      if (kFormat != Format::sexp && !kIsJson) return put_integer(out, value.line);
      // The number goes inside the quotes.
      return put_bytes(put_integer(out - 1, value.line), "\"");
    });
  }

  void begin_list() override {
    char* out = begin_cell(1);
    if (has_brackets()) *out++ = kFormat == Format::sexp ? '(' : '[';
    end_cell(out);
    ++depth_;
    list_is_empty_ = true;
  }

  void end_list() override {
    --depth_;
    const bool was_empty = std::exchange(list_is_empty_, false);
    if (!has_brackets()) {
      if (was_empty && depth_ > 0) end_cell(put_bytes(reserve(2), "\\E"));
      return;
    }
    char* const out = reserve(1);
    *out = kFormat == Format::sexp ? ')' : ']';
    end_cell(out + 1);
  }

  void end_row() override {
    end_cell(put_mark(marks_.back(), 0));
    column_ = 0;
    ++rows_;
  }

  uint64_t flush() override {
    pass_on();
    return std::exchange(rows_, 0);
  }

 private:
  static constexpr bool kIsJson = kFormat == Format::jsonl;

  void put_real(auto value) {
    if (kIsJson && !std::isfinite(value)) return missing();
    end_cell(put_fraction(begin_cell(kLongestFraction), value));
  }

  // Of a list that starts at this depth. In tsv, commas and colons tell the first two levels apart.
  bool has_brackets() const { return kFormat != Format::tsv || depth_ >= 2; }

  Quoting quoting() const {
    if (kIsJson) return Quoting::json;
    if (kFormat == Format::sexp) return Quoting::lisp;
    return depth_ == 0 ? Quoting::tsv_cell : depth_ == 1 ? Quoting::tsv_item : Quoting::tsv_part;
  }

  // Names are written over and over, so all are quoted once for each kind of use, if they fit.
  const Names& names_with(Str suffix) {
    Names& names = names_[suffix.size() + 2 * std::min<size_t>(depth_, 2)];
    for (size_t i = names.ends.size() - 1; i < documents_.size() && !names.too_many; ++i) {
      const std::string name = quoted(documents_[i].name + std::string(suffix), quoting());
      names.text.set_end(put_bytes(names.text.reserve(name.size()), name));
      names.ends.push_back(names.text.size());
      names.longest = std::max(names.longest, name.size());
      if (names.text.size() + i * sizeof(size_t) > most_name_bytes_) names = {.too_many = true};
    }
    return names;
  }

  template <typename T, typename Put>
  void put_each(std::span<const T> values, size_t longest, Put put) {
    if (values.empty()) return;
    char* out = put(begin_cell(values.size() * (1 + longest)), values.front());
    const char separator = item_separator();
    for (const T value : values.subspan(1)) {
      *out = separator;
      out = put(out + 1, value);
    }
    end_cell(out);
  }

  char item_separator() const {
    return kFormat == Format::sexp ? ' ' : kFormat == Format::tsv && depth_ > 1 ? ':' : ',';
  }

  [[gnu::always_inline]] char* reserve(size_t size) {
    if (text_.size() >= kPieceSize) [[unlikely]] {
      pass_on();
    }
    return text_.reserve(size);
  }

  [[gnu::always_inline]] char* put_mark(const PaddedString& mark, size_t size_after) {
    return put_bytes(reserve(mark.view().size() + size_after), mark.view());
  }

  // Writes what precedes a cell or an item of up to `size` bytes.
  [[gnu::always_inline]] char* begin_cell(size_t size) {
    if (depth_ == 0) return put_mark(marks_[column_++], size);
    char* const out = reserve(1 + size);
    *out = item_separator();
    return std::exchange(list_is_empty_, false) ? out : out + 1;
  }

  void end_cell(const char* end) { text_.set_end(end); }

  void pass_on() {
    if (text_.size() > 0) write_({text_.data(), text_.size()});
    text_.clear();
  }

  const FileList& documents_;
  size_t most_name_bytes_;
  std::vector<PaddedString> marks_;
  std::function<void(Str)> write_;
  std::array<Names, 6> names_;
  ByteLog text_;
  size_t column_ = 0;
  size_t depth_ = 0;  // of lists
  bool list_is_empty_ = false;
  uint64_t rows_ = 0;
};

}  // namespace

std::unique_ptr<RowFormatter> make_row_formatter(Format format, const detail::Table& table,
                                                 const FileList& documents, size_t memory,
                                                 std::function<void(Str)> write) {
  const auto make = [&]<Format kFormat>() -> std::unique_ptr<RowFormatter> {
    return std::make_unique<TextRows<kFormat>>(column_marks(kFormat, table), documents, memory,
                                               std::move(write));
  };
  if (format == Format::jsonl) return make.operator()<Format::jsonl>();
  return format == Format::sexp ? make.operator()<Format::sexp>() : make.operator()<Format::tsv>();
}

std::unique_ptr<RowFormatter> make_json_formatter(const FileList& documents,
                                                  std::function<void(Str)> write) {
  return std::make_unique<TextRows<Format::jsonl>>(std::vector<PaddedString>(2), documents, kMiB,
                                                   std::move(write));
}

void Framer::write(Str rows) {
  if (is_one_list_ && !std::exchange(has_rows_, true)) {
    write_("(");
    rows.remove_prefix(1);  // each row starts with a space
  }
  write_(rows);
}

void Framer::close() {
  if (is_one_list_) write_(has_rows_ ? ")\n" : "()\n");
}

}  // namespace quern
