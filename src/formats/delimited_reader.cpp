#include "formats/delimited_reader.h"

#include <format>

#include "base/fail.h"
#include "base/serial.h"
#include "formats/fields.h"

namespace quern {
namespace {

constexpr Str kQuoteRemedy = "close it, or write a quote inside a quoted field as two";

}  // namespace

void DelimitedReader::start(Text text, Str carried) {
  state_ = deserialize<DelimitedState>(carried);
  label_ = detail::PaddedString(state_.label);
  text_ = text;
  rest_ = text;
  place_ = text.data();
  lines_before_place_ = 0;
  plain_.reset();
}

std::span<const Str> DelimitedReader::next() {
  try {
    const std::span<const Str> rows = read_some();
    if (rows.empty() && text_.value().ends_document()) finish();
    return rows;
  } catch (const LayoutFault& fault) {
    const Text here = text_.value().narrowed_to({place_, 0});
    fail("{}: {}", here.location(lines_before_place_ + fault.lines_back), fault.reason);
  }
}

void DelimitedReader::skim(Str lines, DelimitedState& state) {
  std::swap(state, state_);
  label_ = detail::PaddedString(state_.label);
  rest_ = lines;
  plain_.reset();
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
    if (state_.phase == Phase::rows && state_.unfinished.empty()) {
      lines_before_place_ = 0;
      const size_t size = rest_.size();
      const std::span<const Str> rows = plain_.take(rest_, state_.layout, label_.view());
      if (!rows.empty()) return rows;
      if (rest_.size() < size) continue;
    }
    if (!read_record()) continue;
    if (state_.phase == Phase::header) {
      LayoutSearch::read_header(fields_, *spec_, state_.layout);
      state_.phase = Phase::rows;
    } else if (accept_row()) {
      return row_;
    }
  }
  return {};
}

void DelimitedReader::search() {
  using Verdict = LayoutSearch::Verdict;
  const Str line = first_line_of(rest_);
  place_ = line.data();
  const Verdict verdict = state_.search.examine(line, *spec_, !state_.label.empty(), state_.layout);
  if (verdict == Verdict::passed_over) {
    if (spec_->order.allows_blocks && !block_label(line).empty()) state_.label = block_label(line);
    label_ = detail::PaddedString(state_.label);
    rest_.remove_prefix(line.size());
    return;
  }
  state_.phase = verdict == Verdict::header ? Phase::header : Phase::rows;
  if (verdict == Verdict::header || !text_) return;
  // Without a header, nothing tells a title from a damaged row.
  for (const uint64_t lines_back : state_.search.titles_above()) {
    text_->narrowed_to(line).reject(
        "neither a row nor a header; if it is a title, remove it or add a header below it",
        lines_back);
  }
}

bool DelimitedReader::read_record() {
  std::string& unfinished = state_.unfinished;
  const size_t earlier = unfinished.size();
  place_ = rest_.data();
  lines_before_place_ = earlier == 0 ? 0 : count_line_ends(unfinished);
  if (earlier > 0) unfinished += rest_.substr(0, kLongestSpanningRecord + 1);
  const Str text = earlier > 0 ? unfinished : rest_;
  const SplitRecord record = split_record(text, state_.layout.separator, fields_);
  line_ = rest_.substr(0, record.size - earlier);
  rest_.remove_prefix(line_.size());
  spans_lines_ = record.spans_lines;
  if (spans_lines_) {
    if (record.size > kLongestSpanningRecord) {
      throw LayoutFault{
          std::format("a quote is still open after 1 MiB, the limit for a row of several lines; {}",
                      kQuoteRemedy)};
    }
    if (record.has_stray_quote || state_.layout.has_blocks() ||
        (state_.phase == Phase::header &&
         count_line_ends(text.substr(0, record.size)) > kMostHeaderLines)) {
      throw LayoutFault{
          std::format("a quote is not closed where its field ends; {}", kQuoteRemedy)};
    }
  }
  if (!record.is_open) {
    unfinished.clear();
  } else if (earlier == 0) {
    unfinished = line_;
  }
  return !record.is_open;
}

bool DelimitedReader::accept_row() {
  const RowLayout& layout = state_.layout;
  const size_t filled = filled_width(fields_);
  if (filled == 0) return false;
  if (layout.has_blocks() && !block_label(line_).empty()) {
    label_ = detail::PaddedString(state_.label = block_label(line_));
    return false;
  }
  if (fields_.size() < layout.least_width || filled > layout.width) {
    if (!spans_lines_ && is_blank(line_)) return false;
    reject({place_, 0},
           std::format("expected {} fields separated by {:?}, but found {}; {}", layout.least_width,
                       layout.separator, filled > layout.width ? filled : fields_.size(),
                       filled > layout.width ? "put quotes around a value that holds the separator"
                                             : "complete the row"));
    return false;
  }
  const auto field_at = [&](uint32_t position) -> Str {
    return position == RowLayout::kLabel ? state_.label : fields_[position];
  };
  if (fields_ == layout.header) return false;  // files were joined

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
