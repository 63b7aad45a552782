#include "tables/quote_survey.h"

#include <vector>

#include "base/fail.h"
#include "base/serial.h"

namespace quern {
namespace {

struct SavedDoubt {
  uint32_t document = 0;
  std::string location;
};

}  // namespace

void QuoteSurvey::doubt(Document document, std::string location) {
  const std::scoped_lock lock(mutex_);
  std::string& first = first_doubts_.try_emplace(document.index, location).first->second;
  // Of two locations in one file, the shorter is the earlier, and the empty one beats all.
  if (location.size() < first.size() || (location.size() == first.size() && location < first))
    first = std::move(location);
}

void QuoteSurvey::clear(Document document) { doubt(document, {}); }

bool QuoteSurvey::is_cleared(Document document) const {
  const std::scoped_lock lock(mutex_);
  const auto found = first_doubts_.find(document.index);
  return found != first_doubts_.end() && found->second.empty();
}

std::string QuoteSurvey::save() const {
  const std::scoped_lock lock(mutex_);
  std::vector<SavedDoubt> doubts;
  doubts.reserve(first_doubts_.size());
  for (const auto& [document, location] : first_doubts_) doubts.emplace_back(document, location);
  return serialize(std::move(doubts));
}

void QuoteSurvey::merge(Str saved) {
  for (auto& [document, location] : deserialize<std::vector<SavedDoubt>>(saved))
    doubt({document}, std::move(location));
}

void QuoteSurvey::check() const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [document, location] : first_doubts_) {
    if (location.empty()) continue;
    fail(
        "{}: a quote joins this line with those below it, but they are whole rows without it too; "
        "use --quotes none if quotes are plain text, or --quotes double if this is one row",
        location);
  }
}

}  // namespace quern
