#pragma once

#include <memory>
#include <optional>

#include "tables/plain_rows.h"
#include "tables/quote_survey.h"

namespace quern {

// All that a delimited file's earlier lines mean for its later ones.
struct DelimitedState {
  enum class Phase : uint8_t { searching, header, first_row, rows, failed };

  Phase phase = Phase::searching;
  LayoutSearch search;
  RowLayout layout;
  std::string heading;     // the latest
  std::string unfinished;  // a record whose quotes are still open
};

// A record belongs to the chunk in which it ends.
class DelimitedReader final : public detail::RowScanner {
 public:
  static constexpr size_t kLongestSpanningRecord = size_t{1} << 20;

  // One that only skims needs no survey.
  explicit DelimitedReader(std::shared_ptr<const RowSpec> spec,
                           std::shared_ptr<QuoteSurvey> survey = nullptr)
      : spec_(std::move(spec)), survey_(std::move(survey)), plain_(spec_->quotes) {}

  void start(Text text, Str carried) override;
  std::span<const Str> next() override;
  void reject(Str place, Str reason) const override;
  std::optional<Decimal> read_number(const Str* row, size_t column) const override;

  // Moves the state past some lines, and reports nothing.
  void skim(Str lines, DelimitedState& state);

 private:
  using Phase = DelimitedState::Phase;

  void resume(Str lines);
  std::span<const Str> read_some();
  void search();
  // Returns whether `fields_` holds a finished record.
  bool read_record();
  bool accept_row();
  // Whether the record is a header, and not a row.
  bool pass_over_header();
  bool reject_misread();
  void weigh_quoted_line_ends();
  void report_quoted_line_ends();
  void finish();

  std::shared_ptr<const RowSpec> spec_;
  std::shared_ptr<QuoteSurvey> survey_;
  DelimitedState state_;
  std::optional<LaterHeaders> headers_;  // once the layout is known
  std::optional<Text> text_;             // none while skimming
  Str rest_;
  PlainRows plain_;
  detail::PaddedString heading_;

  // What this chunk has for the survey.
  struct Doubt {
    const char* place;
    uint64_t lines_back;
  };
  std::optional<Doubt> first_doubt_;
  bool clears_document_ = false;

  // The record that was last read the slow way.
  const char* place_ = nullptr;
  uint64_t lines_before_place_ = 0;
  Str record_;
  std::string joined_;  // holds it if it began before `place_`
  SplitRecord split_;
  bool follows_mark_ = false;
  Fields fields_;
  std::string padded_;
  std::vector<Str> row_;
};

}  // namespace quern
