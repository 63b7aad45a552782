#include "tables/fields.h"

#include <algorithm>
#include <format>

#include "text/kernels.h"

namespace quern {
namespace {

bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

size_t past_line_end(Str text, size_t end) {
  return std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

Str without_final_spaces(Str text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

// Returns the offset past the closing quote, or npos.
size_t read_quoted(Str text, size_t opening, Quotes quotes, std::string& field) {
  for (size_t from = opening + 1;;) {
    const size_t mark =
        quotes == Quotes::backslash ? text.find_first_of("\"\\", from) : text.find('"', from);
    field += text.substr(from, mark - from);
    if (mark == Str::npos) return mark;
    const Str pair = text.substr(mark, 2);
    const bool is_escape = pair == R"("")" || pair == R"(\")" || pair == R"(\\)";
    if (!is_escape && pair[0] == '"') return mark + 1;
    from = mark + (is_escape ? 2 : 1);
    field += text[from - 1];
  }
}

}  // namespace

Str first_line_of(Str text) {
  return text.substr(0,
                     past_line_end(text, std::ranges::find_if(text, is_line_end) - text.begin()));
}

Str heading_of(Str line) {
  line = without_marks(line);
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \"")));
  const size_t colon = line.find_first_of(",;\t|:\"");
  if (colon == Str::npos || line[colon] != ':') return {};
  const Str rest = line.substr(colon + 1);
  return !rest.starts_with(':') && is_blank(rest) ? line.substr(0, colon) : Str();
}

Str last_heading(Str text) {
  for (size_t colon = 0; (colon = kernels().find_last_heading_colon(text)) != Str::npos;) {
    const size_t start = text.find_last_of("\r\n", colon) + 1;
    const Str heading = heading_of(first_line_of(text.substr(start)));
    if (!heading.empty()) return heading;
    text = text.substr(0, start);
  }
  return {};
}

SplitRecord split_record(Str text, Str separator, Quotes quotes, Fields& fields) {
  SplitRecord record;
  size_t count = 0;
  for (size_t at = 0;; at += separator.size()) {
    if (count == fields.size()) fields.emplace_back();
    std::string& field = fields[count++];
    field.clear();
    const size_t begin = at = std::min(text.size(), text.find_first_not_of(' ', at));
    const bool is_quoted = quotes != Quotes::none && text.substr(at).starts_with('"');
    if (is_quoted) {
      at = read_quoted(text, at, quotes, field);
      record.is_open = at == Str::npos;
      record.spans_lines |= std::ranges::any_of(field, is_line_end);
      at = std::min(at, text.size());
    }
    const size_t unquoted = at;
    while (at < text.size() && !is_line_end(text[at]) &&
           (text[at] != separator[0] || !text.substr(at).starts_with(separator))) {
      ++at;
    }
    if (!without_final_spaces(text.substr(unquoted, at - unquoted)).empty()) {
      field = without_final_spaces(text.substr(begin, at - begin));
      record.has_stray_quote |= is_quoted;
    }
    if (at == text.size() || is_line_end(text[at])) {
      fields.resize(count);
      record.size = past_line_end(text, at);
      return record;
    }
  }
}

Fields split_whole(Str text, Str separator, Quotes quotes) {
  Fields fields;
  const SplitRecord record = split_record(text, separator, quotes, fields);
  const bool is_broken = record.has_stray_quote && first_line_of(text).size() < text.size();
  if (record.size < text.size() || is_broken) fields.clear();
  return fields;
}

size_t count_filled(const Fields& fields) {
  return fields.size() - std::ranges::count(fields, Str(""));
}

size_t filled_width(const Fields& fields) {
  size_t width = fields.size();
  while (width > 0 && fields[width - 1].empty()) --width;
  return width;
}

std::optional<Decimal> parse_number(Str field, Str separator) {
  const size_t comma = field.find(',');
  if (comma == Str::npos) return Decimal::parse(field);
  const bool may_be_thousands = separator != ";" && field.size() == comma + 4 && field[0] != '0';
  return may_be_thousands ? std::nullopt : Decimal::parse(field, ',');
}

std::string describe_bad_number(Str column, Str field) {
  if (field.empty()) return std::format("the {} is missing; fill it in", column);
  return std::format("the {} is {:?}, but must be a finite number below 1e20, written like 4.5",
                     column, field.substr(0, 40));
}

}  // namespace quern
