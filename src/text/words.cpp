#include <quern/detail/bytes.h>
#include <quern/words.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/fail.h"
#include "base/units.h"
#include "text/kernels.h"
#include "text/unicode_words.h"

namespace quern {
namespace {

// Small enough for the copy and its offsets to stay in the first-level cache.
constexpr size_t kWordBlockSize = 4 * kKiB;
constexpr size_t kLongestBlock = kGiB;

bool is_ascii(char byte) { return static_cast<uint8_t>(byte) < 0x80; }

// Whether `byte` ends any word before it.
bool separates(char byte, WordRule::Kind kind) {
  if (kind != WordRule::Kind::letters) return byte == ' ' || (byte >= '\t' && byte <= '\r');
  return is_ascii(byte) && ((byte | 0x20) < 'a' || (byte | 0x20) > 'z');
}

// `text` may start and end within a character.
size_t first_break(Str text, WordRule::Kind kind) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (separates(text[i], kind)) return i;
    const bool starts_character = static_cast<uint8_t>(text[i]) >= 0xC0;
    if (starts_character && kind == WordRule::Kind::letters &&
        starts_with_separator(text.substr(i)))
      return i;
  }
  return Str::npos;
}

Str take_block(Str& text, WordRule::Kind kind) {
  size_t size = text.size();
  if (size > kWordBlockSize)
    size = kWordBlockSize +
           std::min(first_break(text.substr(kWordBlockSize), kind), size - kWordBlockSize);
  if (size > kLongestBlock) fail("a word is longer than the limit of 1 GiB");
  const Str block = text.substr(0, size);
  text.remove_prefix(size);
  return block;
}

size_t first_non_ascii(Str text, size_t from) {
  constexpr uint64_t kHighBits = 0x8080808080808080;
  for (; from + 16 <= text.size(); from += 16) {
    const uint64_t first = detail::load<uint64_t>(&text[from]) & kHighBits;
    const uint64_t second = detail::load<uint64_t>(&text[from + 8]) & kHighBits;
    if ((first | second) == 0) continue;
    return from + (first != 0 ? std::countr_zero(first) : 64 + std::countr_zero(second)) / 8;
  }
  while (from < text.size() && is_ascii(text[from])) ++from;
  return from;
}

size_t count_characters(Str text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

// Every script without spaces takes three bytes or four for a character.
bool needs_segments(Str block, const WordRule& rule) {
  if (rule.kind != WordRule::Kind::written || !rule.segment) return false;
  uint8_t highest = 0;  // no early exit, so that the loop is vectorised
  for (const char byte : block) highest = std::max(highest, static_cast<uint8_t>(byte));
  return highest >= 0xE0;
}

bool is_long_enough(Str word, const WordRule& rule) {
  return (rule.keep_short_cjk && !is_ascii(word.front()) && starts_with_cjk(word)) ||
         count_characters(word) >= rule.min_length;
}

template <typename Container>
void grow_to(Container& container, size_t size) {
  if (container.size() < size) container.resize(std::max(size, 2 * container.size()));
}

}  // namespace

// The kernel finds words as if all non-ASCII were letters. The few blocks that need more are then
// corrected word by word.
class Words::Scanner {
 public:
  Block scan(Str block, const WordRule& rule) {
    const bool letters = rule.kind == WordRule::Kind::letters;
    text_.clear();
    text_.set_end(text_.reserve(block.size()) + block.size());
    grow_to(bounds_, block.size() + 1 + Kernels::kOffsetSlack);
    const WordBytes word_bytes = !letters         ? WordBytes::not_whitespace
                                 : rule.keep_case ? WordBytes::letters
                                                  : WordBytes::lowered_letters;
    const WordScan found = kernels().list_words(block, word_bytes, text_.data(), bounds_.data());
    std::span<uint32_t> bounds(bounds_.data(), found.bounds);
    if (!found.all_ascii && (letters || needs_segments(block, rule)))
      bounds = apply_unicode(block, bounds, rule);
    if (rule.min_length > 1) bounds = drop_short(bounds, rule, found.all_ascii);
    return {text_.data(), bounds.data(), bounds.data() + bounds.size()};
  }

 private:
  // Words that change are written after the block's copy.
  std::span<uint32_t> apply_unicode(Str block, std::span<const uint32_t> bounds,
                                    const WordRule& rule) {
    grow_to(corrected_, bounds_.size());
    uint32_t* out = corrected_.data();
    const uint32_t* word = bounds.data();
    const uint32_t* const end = word + bounds.size();
    for (size_t at = 0; (at = first_non_ascii(block, at)) < block.size(); word += 2) {
      for (; word[1] <= at; word += 2, out += 2) std::memcpy(out, word, 2 * sizeof *word);
      const size_t size = word[1] - word[0];
      out = rule.kind == WordRule::Kind::letters
                ? append_unicode_words(block.substr(word[0], size), rule, text_, out)
                : list_segments({text_.data() + word[0], size}, text_.data(), out);
      at = word[1];
    }
    out = std::copy(word, end, out);
    return {corrected_.data(), out};
  }

  std::span<uint32_t> drop_short(std::span<uint32_t> bounds, const WordRule rule, bool all_ascii) {
    size_t kept = 0;
    for (size_t i = 0; i < bounds.size(); i += 2) {
      const Str word(text_.data() + bounds[i], bounds[i + 1] - bounds[i]);
      bounds[kept] = bounds[i];
      bounds[kept + 1] = bounds[i + 1];
      kept += (all_ascii ? word.size() >= rule.min_length : is_long_enough(word, rule)) ? 2 : 0;
    }
    return bounds.first(kept);
  }

  ByteLog text_;
  std::vector<uint32_t> bounds_;
  std::vector<uint32_t> corrected_;
};

thread_local std::unique_ptr<Words::Scanner> Words::spare;

Words::Words(Str text, const WordRule& rule)
    : rest_(text), rule_(rule), scanner_(spare ? std::move(spare) : std::make_unique<Scanner>()) {}

std::function<size_t(Str)> word_breaks(const WordRule& rule) {
  return [kind = rule.kind](Str text) { return first_break(text, kind); };
}

size_t ascii_prefix(Str text) { return first_non_ascii(text, kernels().skip_ascii(text)); }

void count_ascii_letters(Str text, std::array<uint64_t, 26>& counts) {
  kernels().count_letters(text, counts.data());
}

Words::~Words() { spare = std::move(scanner_); }

Words::Block Words::next_block() {
  while (!rest_.empty()) {
    const Block block = scanner_->scan(take_block(rest_, rule_.kind), rule_);
    if (block.bounds != block.bounds_end) return block;
  }
  return {};
}

}  // namespace quern
