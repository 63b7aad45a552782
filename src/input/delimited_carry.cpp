// A chunk is summarised before its file's separator is known. The summary is therefore an excerpt:
// a few lines that change the reader's state just as the whole chunk would.

#include <cstring>

#include "base/serial.h"
#include "input/delimited_carry.h"
#include "tables/delimited_reader.h"
#include "tables/fields.h"

namespace quern {
namespace {

struct Excerpt {
  // What the lines between the head and the tail do to quotes.
  enum class Middle : uint8_t { closes_them, leaves_them, leaves_them_too_long };

  std::string head;  // enough lines to settle the layout
  Middle effect = Middle::leaves_them;
  std::string middle;  // only needed if a quote is open before it
  std::string tail;
  std::string heading;  // the last one
};

Str head_of(Str text) {
  Str rest = text;
  for (size_t left = LayoutSearch::kMostTitles + LayoutSearch::kMostHeaderLines + 2;
       left > 0 && !rest.empty();) {
    const Str line = first_line_of(rest);
    rest.remove_prefix(line.size());
    if (!is_blank(line) && heading_of(line).empty()) --left;
  }
  return {text.begin(), rest.begin()};
}

bool ends_in_escape(Str text) { return (text.size() - text.find_last_not_of('\\') - 1) % 2 == 1; }

// An even run of quotes changes nothing. An odd one that cannot start a field leaves quotes closed,
// whatever the separator and whatever came before. The tail has to hold the lines after that.
void cut_tail(Str text, Quotes quotes, Excerpt& excerpt) {
  if (quotes == Quotes::none) excerpt.effect = Excerpt::Middle::closes_them;
  size_t tail = text.size();
  for (size_t end = tail; excerpt.effect != Excerpt::Middle::closes_them;) {
    const auto* const last = static_cast<const char*>(memrchr(text.data(), '"', end));
    if (last == nullptr) break;
    end = text.find_last_not_of('"', last - text.data()) + 1;
    const Str before = text.substr(0, end);
    const bool first_is_escaped = quotes == Quotes::backslash && ends_in_escape(before);
    if ((last - &text[end] + 1 - first_is_escaped) % 2 == 0) continue;
    if (end > 0 && !kFieldFiller.contains(before.back()) && !before.ends_with(kUtf8Mark)) {
      excerpt.effect = Excerpt::Middle::closes_them;
    } else {
      tail = end = text.find_last_of("\r\n", end) + 1;
    }
  }
  excerpt.tail = text.substr(tail);
  if (excerpt.effect == Excerpt::Middle::closes_them) return;
  if (tail > DelimitedReader::kLongestSpanningRecord) {
    excerpt.effect = Excerpt::Middle::leaves_them_too_long;
  } else {
    excerpt.middle = text.substr(0, tail);
  }
}

std::string summarize(Str text, const RowSpec& spec) {
  Excerpt excerpt{std::string(head_of(text))};
  text.remove_prefix(excerpt.head.size());
  cut_tail(text, spec.quotes, excerpt);
  if (spec.has_headings()) excerpt.heading = last_heading(text);
  return serialize(std::move(excerpt));
}

std::string fold(Str before, Str summary, const std::shared_ptr<const RowSpec>& spec) {
  auto state = deserialize<DelimitedState>(before);
  const auto excerpt = deserialize<Excerpt>(summary);
  DelimitedReader reader(spec);
  reader.skim(excerpt.head, state);
  if (excerpt.effect == Excerpt::Middle::closes_them) state.unfinished.clear();
  if (!state.unfinished.empty()) {
    if (excerpt.effect == Excerpt::Middle::leaves_them_too_long)
      state = {DelimitedState::Phase::failed};
    reader.skim(excerpt.middle, state);
  }
  reader.skim(excerpt.tail, state);
  if (!excerpt.heading.empty()) state.heading = excerpt.heading;
  return serialize(std::move(state));
}

}  // namespace

detail::RowSource delimited_rows(Plan& plan, detail::TextSource source, RowSpec wanted,
                                 std::shared_ptr<QuoteSurvey> survey) {
  const auto spec = std::make_shared<const RowSpec>(std::move(wanted));
  source.carry = {serialize(DelimitedState{}), [spec](Text text) { return summarize(text, *spec); },
                  [spec](Str before, Str summary) { return fold(before, summary, spec); }};
  source.least_chunk = 2 * DelimitedReader::kLongestSpanningRecord;  // a smaller one is all excerpt
  return {{plan, std::move(source)}, spec->columns.size(), [spec, survey = std::move(survey)] {
            return std::make_unique<DelimitedReader>(spec, survey);
          }};
}

}  // namespace quern
