#include <quern/pattern.h>
#include <re2/filtered_re2.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstring>

#include "base/fail.h"
#include "base/units.h"
#include "text/compiled_pattern.h"
#include "text/kernels.h"

namespace quern {
namespace {

// Each costs a pass over the text.
constexpr size_t kMostClues = 8;

// RE2 gives its clues in lower case by Unicode's rules, where the Kelvin sign is a k and the long s
// an s. This is the longest part of one that can be found by ASCII's.
Str ascii_part(Str clue, bool may_hold_lookalikes) {
  Str longest;
  for (size_t begin = 0, end = 0; end <= clue.size(); ++end) {
    const bool is_doubtful = end == clue.size() || (clue[end] & 0x80) != 0 ||
                             (may_hold_lookalikes && (clue[end] == 'k' || clue[end] == 's'));
    if (!is_doubtful) continue;
    if (end - begin > longest.size()) longest = clue.substr(begin, end - begin);
    begin = end + 1;
  }
  return longest;
}

std::vector<std::string> clues_of(const std::string& pattern) {
  re2::FilteredRE2 filter(1);
  int id = 0;
  filter.Add(pattern, RE2::Quiet, &id);
  std::vector<std::string> atoms;
  filter.Compile(&atoms);
  const auto may_match_with = [&](const std::vector<int>& present) {
    std::vector<int> patterns;
    filter.AllPotentials(present, &patterns);
    return !patterns.empty();
  };
  if (may_match_with({}) || atoms.size() > 100 * kMostClues) return {};

  const bool may_hold_lookalikes = RE2::PartialMatch(pattern, R"(\(\?|\\[xpP0-7]|[^ -~])");
  std::vector<std::pair<Str, int>> shortest_first;
  shortest_first.reserve(atoms.size());
  for (const std::string& atom : atoms) {
    shortest_first.emplace_back(ascii_part(atom, may_hold_lookalikes), shortest_first.size());
  }
  std::ranges::sort(shortest_first, {}, [](const auto& each) { return each.first.size(); });
  // A match needs more than the atoms that are passed over, and so one of the others.
  std::vector<int> passed_over;
  std::vector<std::string> clues;
  for (const auto& [clue, atom] : shortest_first) {
    passed_over.push_back(atom);
    if (!may_match_with(passed_over)) continue;
    passed_over.pop_back();
    if (!std::ranges::contains(clues, clue)) clues.emplace_back(clue);
    if (clue.empty() || clues.size() > kMostClues) return {};
  }
  return clues;
}

// `end` if there is none.
const char* first_of(char byte, const char* begin, const char* end) {
  return begin + std::min<size_t>(Str(begin, end).find(byte), end - begin);
}

// `begin` if there is none.
const char* after_last(char byte, const char* begin, const char* end) {
  const auto* const found = static_cast<const char*>(memrchr(begin, byte, end - begin));
  return found == nullptr ? begin : found + 1;
}

}  // namespace

Pattern::Pattern(std::string pattern, Syntax syntax)
    : pattern_(std::move(pattern)), syntax_(syntax) {
  if (pattern_.empty()) fail<UsageError>("the search string is empty");
  if (pattern_.find_first_of("\n\r") != std::string::npos) {
    fail<UsageError>("the search string holds a line end, but a match lies within one line");
  }
  if (syntax == Syntax::literal) return;
  regex_ = std::make_unique<RE2>(pattern_, RE2::Quiet);
  if (!regex_->ok()) fail<UsageError>("'{}' is not an RE2 pattern: {}", pattern_, regex_->error());
  clues_ = clues_of(pattern_);
}

Pattern::~Pattern() = default;

void Pattern::for_each_match(Text text, std::function_ref<void(Str)> found) const {
  if (syntax_ == Syntax::literal) {
    Str rest = text;
    for (size_t at = 0; (at = kernels().find(rest, pattern_)) != Str::npos;) {
      found(rest.substr(at, pattern_.size()));
      rest.remove_prefix(at + pattern_.size());
    }
    return;
  }
  if (clues_.empty()) {
    for (const Text line : lines(text)) match_line(line, found);
    return;
  }
  // Each search goes on only once the last place that it found has been passed.
  std::vector<const char*> next_clues(clues_.size(), text.begin());
  const char* next_lf = text.begin();
  for (const char* from = text.begin(); from != text.end();) {
    const Str rest(from, text.end());
    for (size_t i = 0; i < clues_.size(); ++i) {
      if (next_clues[i] <= from)
        next_clues[i] = from + std::min(kernels().find_in_any_case(rest, clues_[i]), rest.size());
    }
    const char* const clue = std::ranges::min(next_clues);
    if (clue == text.end()) return;
    if (next_lf <= clue) next_lf = first_of('\n', clue, text.end());
    const char* const end = first_of('\r', clue, next_lf);
    match_line({after_last('\r', after_last('\n', from, clue), clue), end}, found);
    from = end == text.end() ? end : end + 1;
  }
}

bool Pattern::capture(Str text, std::span<Str> groups) const {
  const int count = regex_ ? regex_->NumberOfCapturingGroups() : 0;
  if (std::cmp_not_equal(count, groups.size())) {
    fail("the job asks for {} of the pattern '{}', which has {}",
         format_count(groups.size(), "group"), pattern_, count);
  }
  if (!regex_) return text.contains(pattern_);
  if (const auto is_found = capture_quickly(text, groups)) return *is_found;
  std::array<re2::StringPiece, 1 + kMostGroups> found;  // the whole match comes first
  if (!regex_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, found.data(),
                     1 + count)) {
    return false;
  }
  for (size_t i = 0; i < groups.size(); ++i) groups[i] = {found[i + 1].data(), found[i + 1].size()};
  return true;
}

std::optional<bool> Pattern::capture_quickly(Str text, std::span<Str> groups) const {
  if (is_compiled_in_use_.test_and_set(std::memory_order_acquire)) return std::nullopt;
  if (!compiled_) compiled_ = CompiledPattern::of(pattern_);
  const auto is_found = *compiled_ ? (*compiled_)->capture(text, groups) : std::nullopt;
  is_compiled_in_use_.clear(std::memory_order_release);
  return is_found;
}

void Pattern::match_line(Str line, std::function_ref<void(Str)> found) const {
  const re2::StringPiece subject(line.data(), line.size());
  re2::StringPiece match;
  for (size_t from = 0; from < line.size();) {
    if (!regex_->Match(subject, from, line.size(), RE2::UNANCHORED, &match, 1)) break;
    if (!match.empty()) found({match.data(), match.size()});
    from = match.data() - line.data() + std::max<size_t>(match.size(), 1);
  }
}

}  // namespace quern
