#include "plan/row_format.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/buffer.h"
#include "base/units.h"
#include "plan/quoting.h"

namespace quern {
namespace {

constexpr size_t kPieceSize = 256 * kKiB;
constexpr size_t kLongestNumber = 330;  // a double without an exponent

// A short text that is copied without a loop.
class Snippet {
 public:
  explicit Snippet(std::string text = {}) : size_(text.size()), text_(std::move(text)) {
    text_.append(PaddedStr::kPadding, '\0');
  }
  size_t size() const { return size_; }
  char* put(char* out) const { return detail::put_bytes(out, PaddedStr(text_.data(), size_)); }

 private:
  size_t size_;
  std::string text_;
};

// The text before each column, and after the last.
std::vector<Snippet> column_marks(Format format, const detail::Table& table) {
  const size_t columns = table.columns.size();
  std::vector<std::string> marks(columns + 1);
  for (size_t i = 0; i < columns; ++i) {
    if (format == Format::tsv) marks[i] = i == 0 ? "" : "\t";
    if (format == Format::sexp) marks[i] = i == 0 ? " (" : " ";
    if (format == Format::jsonl) {
      marks[i] = (i == 0 ? "{" : ",") + quoted(table.columns[i], Quoting::json) + ":";
    }
  }
  marks.back() = format == Format::tsv ? "\n" : format == Format::jsonl ? "}\n" : ")";
  if (format == Format::sexp) {  // a key or a value of several columns is a list
    for (const auto& [begin, end] :
         {std::pair{size_t{0}, table.key_columns}, std::pair{table.key_columns, columns}}) {
      if (end - begin < 2) continue;
      marks[begin] += '(';
      marks[end].insert(0, 1, ')');
    }
  }
  return {marks.begin(), marks.end()};
}

template <Format kFormat>
class TextRows final : public RowFormatter {
 public:
  TextRows(const Plan& plan, std::function<void(Str)> write)
      : documents_(plan.documents),
        verbatim_(plan.output->table.verbatim),
        marks_(column_marks(kFormat, plan.output->table)),
        write_(std::move(write)) {}

  void text(Str value) override {
    end_cell(put_quoted(begin_cell(quoted_bound(value.size())), value, quoting()));
  }

  void integer(uint64_t magnitude, bool negative) override {
    char* out = begin_cell(kLongestNumber);
    if (negative) *out++ = '-';
    end_cell(std::to_chars(out, out + kLongestNumber, magnitude).ptr);
  }

  void fraction(double value) override {
    char* const begin = begin_cell(kLongestNumber);
    if (kFormat == Format::jsonl && !std::isfinite(value)) {
      end_cell(detail::put_bytes(begin, "null"));
      return;
    }
    char* end = std::to_chars(begin, begin + kLongestNumber, value, std::chars_format::fixed).ptr;
    if (std::isfinite(value) && std::find(begin, end, '.') == end) {
      end = detail::put_bytes(end, ".0");
    }
    end_cell(end);
  }

  void document(Document value) override {
    const Snippet& name = quoted_name(value, "");
    end_cell(name.put(begin_cell(name.size())));
  }

  void place(Place value) override {
    if (documents_.size() == 1) {
      integer(value.line, false);
      return;
    }
    const Snippet& name = quoted_name(value.document, ":");
    char* out = name.put(begin_cell(name.size() + kLongestNumber));
    const bool in_quotes = out[-1] == '"';
    if (in_quotes) --out;
    out = std::to_chars(out, out + kLongestNumber, value.line).ptr;
    if (in_quotes) *out++ = '"';
    end_cell(out);
  }

  void begin_list() override {
    char* out = begin_cell(1);
    if (kFormat != Format::tsv) *out++ = kFormat == Format::jsonl ? '[' : '(';
    end_cell(out);
    ++depth_;
    list_is_empty_ = true;
  }

  void end_list() override {
    --depth_;
    list_is_empty_ = false;
    if (kFormat == Format::tsv) return;
    char* const out = reserve(1);
    *out = kFormat == Format::jsonl ? ']' : ')';
    end_cell(out + 1);
  }

  void end_row() override {
    end_cell(marks_.back().put(reserve(marks_.back().size())));
    column_ = 0;
    ++rows_;
  }

  uint64_t flush() override {
    pass_on();
    return std::exchange(rows_, 0);
  }

 private:
  Quoting quoting() const {
    if (kFormat != Format::tsv) return kFormat == Format::jsonl ? Quoting::json : Quoting::lisp;
    return verbatim_ ? Quoting::none : depth_ == 0 ? Quoting::tsv_cell : Quoting::tsv_item;
  }

  // Names are written over and over, so each is quoted once for each of its uses.
  const Snippet& quoted_name(Document document, Str suffix) {
    auto& names = names_[suffix.size() + (depth_ == 0 ? 0 : 2)];
    if (names.empty()) names.resize(documents_.size());
    auto& name = names.at(document.index);
    if (!name) {
      name = std::make_unique<Snippet>(
          quoted(documents_[document.index].name + std::string(suffix), quoting()));
    }
    return *name;
  }

  char* reserve(size_t size) {
    if (size_ >= kPieceSize) [[unlikely]] {
      pass_on();
    }
    buffer_.reserve(size_ + size);
    return buffer_.data() + size_;
  }

  // Writes what precedes a cell or an item of up to `size` bytes.
  char* begin_cell(size_t size) {
    if (depth_ == 0) {
      const Snippet& mark = marks_[column_++];
      return mark.put(reserve(mark.size() + size));
    }
    char* const out = reserve(1 + size);
    *out = kFormat == Format::sexp ? ' ' : kFormat == Format::tsv && depth_ > 1 ? ':' : ',';
    return std::exchange(list_is_empty_, false) ? out : out + 1;
  }

  void end_cell(const char* end) { size_ = end - buffer_.data(); }

  void pass_on() {
    if (size_ > 0) write_({buffer_.data(), std::exchange(size_, 0)});
  }

  const std::vector<InputFile>& documents_;
  bool verbatim_;
  std::vector<Snippet> marks_;
  std::function<void(Str)> write_;
  std::array<std::vector<std::unique_ptr<Snippet>>, 4> names_;
  Buffer buffer_;
  size_t size_ = 0;
  size_t column_ = 0;
  size_t depth_ = 0;  // of lists
  bool list_is_empty_ = false;
  uint64_t rows_ = 0;
};

}  // namespace

std::unique_ptr<RowFormatter> make_row_formatter(Format format, const Plan& plan,
                                                 std::function<void(Str)> write) {
  if (format == Format::tsv) return std::make_unique<TextRows<Format::tsv>>(plan, std::move(write));
  if (format == Format::jsonl) {
    return std::make_unique<TextRows<Format::jsonl>>(plan, std::move(write));
  }
  return std::make_unique<TextRows<Format::sexp>>(plan, std::move(write));
}

Framing framing_of(Format format) {
  return format == Format::sexp ? Framing{"(", " ", ")\n"} : Framing{};
}

}  // namespace quern
