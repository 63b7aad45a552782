#include "tables/delimited_reader.h"

#include <format>

#include "base/fail.h"
#include "base/serial.h"
#include "tables/fields.h"

namespace quern {
namespace {

constexpr Str kQuoteRemedy =
    "close it, or say how the file writes quotes, with --quotes none, double or backslash";
constexpr Str kBackslashRemedy = R"(if the file writes a quote as \", use --quotes backslash)";

// Whether the lines of a record would be rows if quotes were plain text. One damaged line must not
// hide that the others are, so most of them will do.
bool is_rows_without_quotes(Str record, const RowLayout& layout, size_t least_rows) {
  size_t rows = 0;
  size_t others = 0;
  for (Fields fields; !record.empty();) {
    const size_t size = split_record(record, layout.separator, Quotes::none, fields).size;
    if (!is_blank(record.substr(0, size))) ++(layout.fits(fields) ? rows : others);
    record.remove_prefix(size);
  }
  return rows >= least_rows && rows > others;
}

}  // namespace

void DelimitedReader::start(Text text, Str carried) {
  state_ = deserialize<DelimitedState>(carried);
  text_ = text;
  place_ = text.data();
  lines_before_place_ = 0;
  resume(text);
}

void DelimitedReader::resume(Str lines) {
  heading_ = detail::PaddedString(state_.heading);
  rest_ = lines;
  headers_.reset();
}

std::span<const Str> DelimitedReader::next() {
  try {
    const std::span<const Str> rows = read_some();
    if (!rows.empty()) return rows;
    report_quoted_line_ends();
    if (text_.value().ends_document()) finish();
    return {};
  } catch (const LayoutFault& fault) {
    const Text here = text_.value().narrowed_to({place_, 0});
    fail("{}: {}", here.location(lines_before_place_ + fault.lines_back), fault.reason);
  }
}

void DelimitedReader::skim(Str lines, DelimitedState& state) {
  std::swap(state, state_);
  resume(lines);
  try {
    while (!read_some().empty()) continue;
  } catch (const LayoutFault&) {  // the map of this chunk meets it too, and ends the job
    state_ = {Phase::failed};
  }
  std::swap(state, state_);
}

std::span<const Str> DelimitedReader::read_some() {
  while (!rest_.empty() && state_.phase != Phase::failed) {
    if (state_.phase == Phase::searching) {
      search();
      continue;
    }
    if (state_.phase == Phase::rows && !headers_)
      plain_.start(state_.layout, headers_.emplace(*spec_, state_.layout));
    if (state_.phase == Phase::rows && state_.unfinished.empty()) {
      lines_before_place_ = 0;
      const size_t size = rest_.size();
      const std::span<const Str> rows = plain_.take(rest_, heading_.view());
      if (!rows.empty()) return rows;
      if (rest_.size() < size) continue;
    }
    if (!read_record()) continue;
    const Phase phase = std::exchange(state_.phase, Phase::rows);
    if (phase == Phase::header) LayoutSearch::read_header(fields_, *spec_, state_.layout);
    if (phase == Phase::first_row) state_.layout.set_widths(fields_);  // it may have more lines
    if (split_.spans_lines) weigh_quoted_line_ends();
    if (phase == Phase::header || (phase == Phase::rows && pass_over_header())) continue;
    if (accept_row()) return row_;
  }
  return {};
}

void DelimitedReader::search() {
  using Verdict = LayoutSearch::Verdict;
  rest_ = without_marks(rest_);
  const Str line = first_line_of(rest_);
  place_ = line.data();
  lines_before_place_ = 0;
  auto [verdict, lines_above] =
      state_.search.examine(line, *spec_, !state_.heading.empty(), state_.layout);
  if (verdict == Verdict::passed_over) {
    if (spec_->has_headings() && !heading_of(line).empty()) state_.heading = heading_of(line);
    heading_ = detail::PaddedString(state_.heading);
    rest_.remove_prefix(line.size());
    return;
  }
  state_.phase = verdict == Verdict::header ? Phase::header : Phase::first_row;
  state_.unfinished = std::move(lines_above);
  if (verdict == Verdict::header || !text_) return;
  // Without a header, nothing tells a title from a damaged row.
  for (const uint64_t lines_back : state_.search.titles_above()) {
    text_->narrowed_to(line).reject(
        "neither a row nor a header; if it is a title, remove it or add a header below it",
        lines_back + count_line_ends(state_.unfinished));
  }
}

bool DelimitedReader::read_record() {
  std::string& unfinished = state_.unfinished;
  const size_t earlier = unfinished.size();
  place_ = rest_.data();
  lines_before_place_ = earlier == 0 ? 0 : count_line_ends(unfinished);
  follows_mark_ = earlier == 0 && rest_.starts_with(kUtf8Mark);
  if (follows_mark_) rest_ = without_marks(rest_);
  if (earlier > 0)
    joined_ = std::exchange(unfinished, {}) + rest_.substr(0, kLongestSpanningRecord + 1);
  const Str text = earlier > 0 ? joined_ : rest_;
  split_ = split_record(text, state_.layout.separator, spec_->quotes, fields_);
  record_ = text.substr(0, split_.size);
  rest_.remove_prefix(split_.size - earlier);
  if (split_.spans_lines) {
    if (split_.size > kLongestSpanningRecord) {
      throw LayoutFault{
          std::format("a quote is still open after 1 MiB, the limit for a row of several lines; {}",
                      kQuoteRemedy)};
    }
    // The layout must come from the few lines that an excerpt of the carry is sure to hold.
    const bool is_late =
        state_.phase != Phase::rows && count_line_ends(record_) > LayoutSearch::kMostHeaderLines;
    if (is_late && state_.phase == Phase::first_row) state_.phase = Phase::rows;
    if (split_.has_stray_quote || state_.layout.has_headings() ||
        (is_late && state_.phase == Phase::header)) {
      throw LayoutFault{
          std::format("a quote is not closed where its field ends; {}", kQuoteRemedy)};
    }
  }
  if (split_.is_open) unfinished = record_;
  return !split_.is_open;
}

void DelimitedReader::weigh_quoted_line_ends() {
  if (!survey_ || spec_->quotes != Quotes::unstated || clears_document_) return;
  if (!is_rows_without_quotes(record_, state_.layout, 2)) {
    clears_document_ = state_.layout.fits(fields_);
  } else if (!first_doubt_) {
    first_doubt_ = {place_, lines_before_place_};
  }
}

// Waits for the end of the chunk, as a line number is slow to find and is seldom needed by then.
void DelimitedReader::report_quoted_line_ends() {
  const Document document = text_.value().document();
  if (std::exchange(clears_document_, false)) survey_->clear(document);
  const std::optional<Doubt> doubt = std::exchange(first_doubt_, std::nullopt);
  if (!doubt || survey_->is_cleared(document)) return;
  survey_->doubt(document, text_->narrowed_to({doubt->place, 0}).location(doubt->lines_back));
}

bool DelimitedReader::pass_over_header() {
  using Verdict = LaterHeaders::Verdict;
  const Verdict verdict = headers_.value().judge(fields_, record_);
  if (verdict == Verdict::other_order) {
    throw LayoutFault{
        "this looks like a header, and the rows above it have other columns; if files were "
        "joined, give them separately"};
  }
  if (verdict == Verdict::header_or_row && !follows_mark_) {
    reject({place_, 0},
           "this repeats the header, but could be a value; if files were joined, give them "
           "separately");
  }
  return verdict != Verdict::row;
}

// Rejects a record that does not fit the layout, or whose quotes were not read as they were meant.
bool DelimitedReader::reject_misread() {
  const RowLayout& layout = state_.layout;
  const bool doubts_quotes = spec_->quotes == Quotes::unstated && record_.contains('"');
  if (layout.fits(fields_)) {
    if (!doubts_quotes || !split_.has_stray_quote) return false;
    const bool has_escape = std::ranges::any_of(layout.positions, [&](uint32_t position) {
      return position != RowLayout::kHeading && fields_[position].starts_with('"') &&
             fields_[position].contains(R"(\")");
    });
    if (has_escape)
      reject({place_, 0}, std::format("text follows a closing quote; {}", kBackslashRemedy));
    return has_escape;
  }
  if (!split_.spans_lines && is_blank(record_)) return true;
  const size_t filled = filled_width(fields_);
  const bool is_too_wide = filled > layout.width;
  Str remedy =
      is_too_wide ? "put quotes around a value that holds the separator" : "complete the row";
  if (doubts_quotes && record_.contains(R"(\")")) {
    remedy = kBackslashRemedy;
  } else if (doubts_quotes && is_rows_without_quotes(record_, layout, 1)) {
    remedy = "if quotes are plain text in this file, use --quotes none";
  }
  reject({place_, 0},
         std::format("expected {} fields separated by {:?}, but found {}; {}", layout.least_width,
                     layout.separator, is_too_wide ? filled : fields_.size(), remedy));
  return true;
}

bool DelimitedReader::accept_row() {
  const RowLayout& layout = state_.layout;
  if (filled_width(fields_) == 0) return false;
  if (layout.has_headings() && !heading_of(record_).empty()) {
    heading_ = detail::PaddedString(state_.heading = heading_of(record_));
    return false;
  }
  if (reject_misread()) return false;
  const auto field_at = [&](uint32_t position) -> Str {
    return position == RowLayout::kHeading ? state_.heading : fields_[position];
  };
  padded_.clear();
  for (const uint32_t position : layout.positions) padded_ += field_at(position);
  padded_.append(PaddedStr::kPadding, '\0');
  row_.assign(1, Str(place_, 0));
  const char* next = padded_.data();
  for (const uint32_t position : layout.positions) {
    next = row_.emplace_back(next, field_at(position).size()).end();
  }
  return true;
}

void DelimitedReader::finish() {
  place_ = rest_.data();
  lines_before_place_ = count_line_ends(state_.unfinished);
  if (!state_.unfinished.empty())
    throw LayoutFault{std::format("a quote is never closed; {}", kQuoteRemedy)};
  if (state_.phase == Phase::searching) state_.search.give_up(*spec_);
}

void DelimitedReader::reject(Str place, Str reason) const {
  if (text_) text_->narrowed_to(place).reject(reason, lines_before_place_);
}

std::optional<Decimal> DelimitedReader::read_number(const Str* row, size_t column) const {
  const std::optional<Decimal> number = parse_number(row[1 + column], state_.layout.separator);
  if (!number) reject(row[0], describe_bad_number(spec_->name_of(column), row[1 + column]));
  return number;
}

}  // namespace quern
