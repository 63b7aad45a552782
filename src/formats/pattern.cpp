#include <quern/pattern.h>
#include <re2/re2.h>

#include "base/fail.h"
#include "formats/kernels.h"

namespace quern {

Pattern::Pattern(std::string pattern, Syntax syntax)
    : pattern_(std::move(pattern)), syntax_(syntax) {
  if (pattern_.empty()) fail<UsageError>("the search string is empty");
  if (pattern_.find_first_of("\n\r") != std::string::npos) {
    fail<UsageError>("the search string holds a line end, but a match lies within one line");
  }
  if (syntax == Syntax::literal) return;
  regex_ = std::make_unique<RE2>(pattern_, RE2::Quiet);
  if (!regex_->ok()) fail<UsageError>("'{}' is not an RE2 pattern: {}", pattern_, regex_->error());
}

Pattern::~Pattern() = default;

void Pattern::for_each_match(Text text, const std::function<void(Str)>& found) const {
  if (syntax_ == Syntax::literal) {
    Str rest = text;
    for (size_t at = 0; (at = kernels().find(rest, pattern_)) != Str::npos;) {
      found(rest.substr(at, pattern_.size()));
      rest.remove_prefix(at + pattern_.size());
    }
    return;
  }
  for (const Text line : lines(text)) {
    const re2::StringPiece subject(line.data(), line.size());
    re2::StringPiece match;
    for (size_t from = 0; from < line.size();) {
      if (!regex_->Match(subject, from, line.size(), RE2::UNANCHORED, &match, 1)) break;
      if (!match.empty()) found({match.data(), match.size()});
      from = match.data() - line.data() + std::max<size_t>(match.size(), 1);
    }
  }
}

}  // namespace quern
