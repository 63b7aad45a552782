#include "tables/field_survey.h"

#include <algorithm>

#include "base/fail.h"
#include "base/join.h"
#include "base/serial.h"
#include "base/suggestion.h"

namespace quern {
namespace {

constexpr size_t kMostNamesKept = 1000;
constexpr size_t kMostNamesShown = 40;
constexpr size_t kLongestNameKept = 200;

}  // namespace

void FieldNotes::add(Str name) {
  std::erase(missing, name);
  name = name.substr(0, kLongestNameKept);
  const auto place = std::ranges::lower_bound(names, name);
  if (place != names.end() && *place == name) return;
  names.emplace(place, name);
  if (names.size() > kMostNamesKept) names.pop_back();
}

void FieldNotes::merge(const FieldNotes& other) {
  for (const std::string& name : other.names) add(name);
  std::erase_if(missing, [&](Str name) { return !std::ranges::contains(other.missing, name); });
  has_rows |= other.has_rows;
}

FieldNotes FieldSurvey::notes() const {
  const std::scoped_lock lock(mutex_);
  return notes_;
}

void FieldSurvey::add(const FieldNotes& notes) {
  const std::scoped_lock lock(mutex_);
  notes_.merge(notes);
}

std::string FieldSurvey::save() const { return serialize(notes()); }

void FieldSurvey::merge(Str saved) { add(deserialize<FieldNotes>(saved)); }

void FieldSurvey::check() const {
  const auto [missing, names, has_rows] = notes();
  if (missing.empty() || !has_rows) return;
  const std::string shown = join(names | std::views::take(kMostNamesShown), ", ", "{:?}") +
                            (names.size() > kMostNamesShown ? " and more" : "");
  fail("no row of {} has the field {}; the rows have {}{}", source_, join(missing, " or ", "{:?}"),
       names.empty() ? "no values" : shown, did_you_mean(missing[0], names));
}

}  // namespace quern
