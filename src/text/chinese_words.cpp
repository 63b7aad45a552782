#include "text/chinese_words.h"

#include <unicode/ucharstrie.h>
#include <unicode/udata.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>

namespace quern {
namespace {

constexpr size_t kHanSize = 3;  // in UTF-8
constexpr size_t kLongestClause = 255;

// These two are ICU's. A word's cost is higher the rarer it is.
constexpr size_t kLongestChineseWord = 20;
constexpr uint32_t kUnknownCharacterCost = 255;

// ICU's dictionary of Chinese and Japanese, a trie from words to costs; or null. The format is the
// one that ICU's dictionarydata.h describes as version 1.
const char16_t* open_chinese_dictionary() {
  const auto is_known = [](void* /*context*/, const char* /*type*/, const char* /*name*/,
                           const UDataInfo* info) -> UBool {
    return static_cast<UBool>(std::memcmp(info->dataFormat, "Dict", 4) == 0 &&
                              info->formatVersion[0] == 1);
  };
  UErrorCode status = U_ZERO_ERROR;
  static UDataMemory* const file =
      udata_openChoice("ICUDATA-brkitr", "dict", "cjdict", is_known, nullptr, &status);
  if (file == nullptr) return nullptr;
  struct Header {
    int32_t trie_offset;
    std::array<int32_t, 3> later_offsets;
    int32_t trie_type;
  };
  constexpr int32_t kUtf16WithValues = 9;
  const auto* const header = static_cast<const Header*>(udata_getMemory(file));
  if (header->trie_type != kUtf16WithValues) return nullptr;
  return reinterpret_cast<const char16_t*>(header) + header->trie_offset / sizeof(char16_t);
}

struct DictionaryMatch {
  uint16_t cost : 14;
  uint16_t is_word : 1;
  uint16_t starts_longer_word : 1;
};

[[gnu::noinline]] DictionaryMatch search_trie(const char16_t* dictionary,
                                              std::u16string_view text) {
  icu::UCharsTrie trie(dictionary);
  const UStringTrieResult result = trie.next(text.data(), static_cast<int32_t>(text.size()));
  const bool is_word = USTRINGTRIE_HAS_VALUE(result);
  return {static_cast<uint16_t>((is_word ? trie.getValue() : 0) & 0x3FFF), is_word,
          USTRINGTRIE_HAS_NEXT(result) != 0};
}

// `packed` holds the text's last four characters. A slot of the cache holds up to three and their
// match in one number, so threads share it without a lock.
DictionaryMatch match_of(const char16_t* dictionary, std::u16string_view text, uint64_t packed) {
  constexpr int kSlotBits = 18;
  static std::array<std::atomic<uint64_t>, size_t{1} << kSlotBits> cache;
  if (text.size() > 3) return search_trie(dictionary, text);
  std::atomic<uint64_t>& slot = cache[packed * 0x9E3779B97F4A7C15 >> (64 - kSlotBits)];
  uint64_t entry = slot.load(std::memory_order_relaxed);
  if (entry >> 16 != packed) {
    entry = packed << 16 | std::bit_cast<uint16_t>(search_trie(dictionary, text));
    slot.store(entry, std::memory_order_relaxed);
  }
  return std::bit_cast<DictionaryMatch>(static_cast<uint16_t>(entry));
}

// False unless all are of the main block of Han, which ICU's rules and NFKC treat alike.
bool decode_han(Str run, char16_t* out) {
  for (size_t i = 0; i < run.size(); i += kHanSize) {
    if ((run[i] & 0xF0) != 0xE0) return false;
    const int c = (run[i] & 0x0F) << 12 | (run[i + 1] & 0x3F) << 6 | (run[i + 2] & 0x3F);
    if (c < 0x4E00 || c > 0x9FFF) return false;
    *out++ = static_cast<char16_t>(c);
  }
  return true;
}

}  // namespace

// The words are those with the least total cost. Of equal totals, the longer last word wins.
bool try_segment_chinese(Str run, std::function_ref<void(Str)> found) {
  std::array<char16_t, kLongestClause> text;
  if (run.size() > kLongestClause * kHanSize || !decode_han(run, text.data())) return false;
  static const char16_t* const dictionary = open_chinese_dictionary();
  if (dictionary == nullptr) return false;

  // For each prefix: its least cost, and in the low byte where its last word then starts.
  const size_t size = run.size() / kHanSize;
  std::array<uint32_t, kLongestClause + 1> best;
  std::fill_n(best.begin(), size + 1, UINT32_MAX);
  best[0] = 0;
  for (size_t start = 0; start < size; ++start) {
    const uint32_t before = (best[start] & ~0xFFU) | static_cast<uint32_t>(start);
    uint64_t packed = 0;
    for (size_t end = start + 1; end <= std::min(size, start + kLongestChineseWord); ++end) {
      packed = packed << 16 | text[end - 1];
      const DictionaryMatch match = match_of(dictionary, {&text[start], end - start}, packed);
      if (match.is_word != 0 || end == start + 1) {
        const uint32_t cost = match.is_word != 0 ? match.cost : kUnknownCharacterCost;
        best[end] = std::min(best[end], before + (cost << 8));
      }
      if (match.starts_longer_word == 0) break;
    }
  }

  std::array<uint8_t, kLongestClause> word_ends;  // by the word's start
  for (size_t end = size; end > 0; end = best[end] & 0xFF) {
    word_ends[best[end] & 0xFF] = static_cast<uint8_t>(end);
  }
  for (size_t start = 0; start < size; start = word_ends[start]) {
    found(run.substr(start * kHanSize, (word_ends[start] - start) * kHanSize));
  }
  return true;
}

}  // namespace quern
