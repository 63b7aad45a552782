#include "text/compiled_pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <re2/re2.h>

#include "text/utf8.h"

namespace quern {
namespace {

// Both bound the time for one text: it is scanned at most once for each step.
constexpr size_t kLongestCompiledText = 4096;
constexpr uint32_t kMostSteps = 2 * kLongestCompiledText;

// It errs on the safe side.
bool may_be_read_differently(const std::string& pattern) {
  return RE2::PartialMatch(pattern,
                           R"(\\[^dDwWsSbtnr[:punct:] ])"  // rarer escapes
                           R"(|\(\?[^:P]|\[:)"             // flags, and named classes
                           R"(|\)[*+]|\)\{\d+,)"           // repeats of a group, which may be empty
                           R"(|\{[\d,]*\s|\{,|[{,]0\d)");  // what only one takes for a count
}

}  // namespace

CompiledPattern::CompiledPattern(Owned<pcre2_code> code)
    : code_(std::move(code)),
      match_(pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free),
      limits_(pcre2_match_context_create(nullptr), pcre2_match_context_free) {
  if (!match_ || !limits_) throw std::bad_alloc();
  pcre2_set_match_limit(limits_.get(), kMostSteps);
}

std::unique_ptr<CompiledPattern> CompiledPattern::of(const std::string& pattern) {
  if (may_be_read_differently(pattern)) return nullptr;
  // The search for a start is spelled out, since PCRE2's own begins a new count of steps each time.
  const std::string search = "(*LF)(?s:.*?)(?:" + pattern + ")";
  int error = 0;
  size_t place = 0;
  Owned<pcre2_code> code(
      pcre2_compile(reinterpret_cast<PCRE2_SPTR>(search.data()), search.size(),
                    PCRE2_ANCHORED | PCRE2_UTF | PCRE2_DOLLAR_ENDONLY, &error, &place, nullptr),
      pcre2_code_free);
  if (!code || pcre2_jit_compile(code.get(), PCRE2_JIT_COMPLETE) != 0) return nullptr;
  return std::unique_ptr<CompiledPattern>(new CompiledPattern(std::move(code)));
}

std::optional<bool> CompiledPattern::capture(Str text, std::span<Str> groups) {
  // Only PCRE2 takes a vertical tab for a space.
  if (text.empty() || text.size() > kLongestCompiledText || text.contains('\v') ||
      !is_valid_utf8(text))
    return std::nullopt;
  const int found = pcre2_jit_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(text.data()),
                                    text.size(), 0, 0, match_.get(), limits_.get());
  if (found < 0) return found == PCRE2_ERROR_NOMATCH ? std::optional(false) : std::nullopt;
  const size_t* bounds = pcre2_get_ovector_pointer(match_.get());
  for (Str& group : groups) {
    bounds += 2;  // the whole match comes first
    group = bounds[0] == PCRE2_UNSET ? Str() : Str(text.data() + bounds[0], bounds[1] - bounds[0]);
  }
  return true;
}

}  // namespace quern
