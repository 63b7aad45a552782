#include "text/kernels.h"

#include <quern/detail/short_numbers.h>
#include <quern/html.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "base/fail.h"

// Highway includes this file again for each instruction set. Its own dispatch lives in a shared
// library that is slow to load, so the end of the file chooses instead.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "text/vector_bits-inl.h"

#ifndef QUERN_BIT_OFFSETS
#define QUERN_BIT_OFFSETS
// For each byte, the offsets of the bits that are set in it.
constexpr auto kBitOffsets = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned bits = byte, i = 0; bits != 0; bits &= bits - 1) {
      table[byte][i++] = static_cast<uint8_t>(std::countr_zero(bits));
    }
  }
  return table;
}();
#endif

HWY_BEFORE_NAMESPACE();
namespace quern::HWY_NAMESPACE {
namespace {

// For a few bits. Offsets are written in fours, since a loop per bit would end in a mispredicted
// branch.
HWY_INLINE uint32_t* list_sparse_bits(uint64_t bits, size_t offset, uint32_t* out) {
  uint32_t* const end = out + std::popcount(bits);
  do {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i, bits &= bits - 1) {
      *out++ = static_cast<uint32_t>(offset + std::countr_zero(bits));
    }
  } while (out < end);
  return end;
}

// For many bits: an instruction or a table gives the offsets of several at a time, without a
// branch.
HWY_INLINE uint32_t* list_dense_bits(uint64_t bits, size_t offset, uint32_t* out) {
#if HWY_TARGET == HWY_AVX3
  const hn::FixedTag<uint32_t, 16> offsets;
  auto all = hn::Add(hn::Iota(offsets, 0), hn::Set(offsets, static_cast<uint32_t>(offset)));
#pragma GCC unroll 4
  for (size_t quarter = 0; quarter < 4; ++quarter, bits >>= 16) {
    hn::StoreU(hn::CompressBits(all, reinterpret_cast<const uint8_t*>(&bits)), offsets, out);
    out += std::popcount(bits & 0xFFFF);
    all = hn::Add(all, hn::Set(offsets, 16));
  }
#else
  const hn::CappedTag<uint32_t, 8> offsets;
  const hn::Rebind<uint8_t, decltype(offsets)> narrow;
  auto base = hn::Set(offsets, static_cast<uint32_t>(offset));
#pragma GCC unroll 8
  for (size_t byte = 0; byte < 8; ++byte, bits >>= 8) {
    for (size_t i = 0; i < 8; i += hn::MaxLanes(offsets)) {
      const auto found = hn::PromoteTo(offsets, hn::LoadU(narrow, &kBitOffsets[bits & 0xFF][i]));
      hn::StoreU(hn::Add(found, base), offsets, out + i);
    }
    out += std::popcount(bits & 0xFF);
    base = hn::Add(base, hn::Set(offsets, 8));
  }
#endif
  return out;
}

#define QUERN_VISITOR HWY_ATTR __attribute__((always_inline))

size_t count_line_ends(std::string_view text) {
  size_t count = 0;
  uint64_t ended_in_cr = 0;
  for_each_block(text, [&](const char* block, size_t, uint64_t) QUERN_VISITOR {
    const uint64_t cr = bits_equal(block, '\r');
    count += std::popcount(cr | (bits_equal(block, '\n') & ~(cr << 1 | ended_in_cr)));
    ended_in_cr = cr >> 63;
  });
  return count;
}

size_t count_byte(std::string_view text, char byte) {
  size_t count = 0;
  for_each_block(text, [&](const char* block, size_t, uint64_t valid) QUERN_VISITOR {
    count += std::popcount(bits_equal(block, byte) & valid);
  });
  return count;
}

// Each lane counts in a byte, and half of the alphabet is what fits in the registers.
void count_letters(std::string_view text, uint64_t* counts) {
  constexpr size_t kAtOnce = 13;
  while (text.size() >= kLanes) {
    const size_t size = std::min<size_t>(text.size() / kLanes, UINT8_MAX) * kLanes;
    for (const size_t first : {size_t{0}, kAtOnce}) {
      Vector sums[kAtOnce];
      for (Vector& sum : sums) sum = splat(0);
      for (size_t offset = 0; offset < size; offset += kLanes) {
        const Vector lowered = hn::Or(load(text.data() + offset), splat(0x20));
        const Vector letters = hn::Sub(lowered, splat(static_cast<int>('a' + first)));
#pragma GCC unroll 13
        for (size_t i = 0; i < kAtOnce; ++i) {
          const Mask found = hn::Eq(letters, splat(static_cast<int>(i)));
          sums[i] = hn::Sub(sums[i], hn::VecFromMask(Bytes(), found));
        }
      }
      for (size_t i = 0; i < kAtOnce; ++i) {
        const auto wide = hn::SumsOf8(sums[i]);
        counts[first + i] += hn::GetLane(hn::SumOfLanes(hn::DFromV<decltype(wide)>(), wide));
      }
    }
    text.remove_prefix(size);
  }
  for (const char byte : text) {
    if (const auto letter = static_cast<uint8_t>((byte | 0x20) - 'a'); letter < 26)
      ++counts[letter];
  }
}

size_t skip_ascii(std::string_view text) {
  constexpr size_t kStep = 4 * kBlock;
  const hn::RebindToSigned<Bytes> with_sign;  // what is not ASCII is then negative
  size_t offset = 0;
  for (; offset + kStep <= text.size(); offset += kStep) {
    auto least = hn::BitCast(with_sign, load(text.data() + offset));
#pragma GCC unroll 16
    for (size_t i = kLanes; i < kStep; i += kLanes)
      least = hn::Min(least, hn::BitCast(with_sign, load(text.data() + offset + i)));
    if (!hn::AllTrue(with_sign, hn::Gt(least, hn::Zero(with_sign)))) break;
  }
  return offset;
}

size_t list_either_byte(std::string_view text, char one, char other, uint32_t* offsets) {
  uint32_t* out = offsets;
  for_each_block(text, [&](const char* block, size_t offset, uint64_t valid) QUERN_VISITOR {
    out =
        list_sparse_bits((bits_equal(block, one) | bits_equal(block, other)) & valid, offset, out);
  });
  return out - offsets;
}

template <WordBytes kKind>
WordScan list_words_of(std::string_view text, char* copy, uint32_t* bounds) {
  uint32_t* out = bounds;
  uint64_t ended_in_word = 0;
  uint64_t above_ascii = 0;
  for_each_block(text, [&](const char* block, size_t offset, uint64_t valid) QUERN_VISITOR {
    uint64_t word = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < kBlock; i += kLanes) {
      Vector bytes = load(block + i);
      const uint64_t high = bits_of(hn::TestBit(bytes, splat(0x80)));
      above_ascii |= high;
      if constexpr (kKind == WordBytes::not_whitespace) {
        const Mask space = hn::Or(hn::Eq(bytes, splat(' ')), in_range(bytes, '\t', '\r'));
        word |= bits_of(hn::Not(space)) << i;
      } else {
        const Vector lowered = hn::Or(bytes, splat(0x20));
        const Mask letter = in_range(lowered, 'a', 'z');
        word |= (bits_of(letter) | high) << i;
        if (kKind == WordBytes::lowered_letters) bytes = hn::IfThenElse(letter, lowered, bytes);
      }
      hn::StoreU(bytes, Bytes(), reinterpret_cast<uint8_t*>(copy + offset + i));
    }
    word &= valid;
    out = list_dense_bits(word ^ (word << 1 | ended_in_word), offset, out);
    ended_in_word = word >> 63;
  });
  return {static_cast<size_t>(out - bounds), above_ascii == 0};
}

WordScan list_words(std::string_view text, WordBytes bytes, char* copy, uint32_t* bounds) {
  if (bytes == WordBytes::letters) return list_words_of<WordBytes::letters>(text, copy, bounds);
  if (bytes == WordBytes::lowered_letters) {
    return list_words_of<WordBytes::lowered_letters>(text, copy, bounds);
  }
  return list_words_of<WordBytes::not_whitespace>(text, copy, bounds);
}

// Sets the bits from each odd bit of `bits` up to, but not including, the next.
HWY_INLINE uint64_t prefix_xor(uint64_t bits) {
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

FieldScan list_fields(std::string_view text, std::string_view separator, char* copy,
                      uint32_t* field_ends, uint32_t* line_ends) {
  uint32_t* fields = field_ends;
  uint32_t* lines = line_ends;
  const char mark = separator[0];
  const bool doubled = separator.size() == 2;
  // Each of these five is about the byte before the block.
  uint64_t after_mark = 0;
  uint64_t after_end = 1;
  uint64_t after_quote = 0;
  uint64_t after_space = 0;
  uint64_t in_quotes = 0;
  uint64_t decorated = 0;
  for_each_block(text, [&](const char* block, size_t offset, uint64_t valid) QUERN_VISITOR {
    std::memcpy(copy + offset, block, kBlock);
    const uint64_t quotes = bits_equal(block, '"');
    const uint64_t breaks = bits_equal(block, '\n') | bits_equal(block, '\r');
    uint64_t marks = bits_equal(block, mark);
    uint64_t irregular = 0;
    if (doubled) {
      const uint64_t seconds = marks & (marks << 1 | (after_mark & 1));
      irregular = seconds & (seconds << 1 | after_mark >> 1);
      after_mark = marks >> 63 | seconds >> 63 << 1;
      marks = seconds;
    }
    uint64_t ends = marks | breaks;
    if ((quotes | in_quotes | after_quote) != 0) {
      const uint64_t inside = prefix_xor(quotes) ^ in_quotes;
      const uint64_t closing = quotes & ~inside;
      ends &= ~inside;
      irregular |= (breaks & inside) | (quotes & inside & ~(ends << 1 | after_end)) |
                   ((closing << 1 | after_quote) & ~ends);
      in_quotes = 0 - (inside >> 63);
      after_quote = closing >> 63;
    }
    const uint64_t spaces = bits_equal(block, ' ');
    const uint64_t edges = doubled ? ends | bits_equal(block, mark) : ends;
    decorated |=
        quotes | (spaces & (ends << 1 | after_end)) | (edges & (spaces << 1 | after_space));
    after_end = ends >> 63;
    after_space = spaces >> 63;
    valid &= (irregular & -irregular) - 1;
    fields = list_dense_bits(ends & valid, offset, fields);
    lines = list_sparse_bits(breaks & valid, offset, lines);
    return irregular == 0;
  });
  return {static_cast<size_t>(fields - field_ends), static_cast<size_t>(lines - line_ends),
          decorated != 0};
}

// With no branch, so that the compiler makes vectors of it. A truth is 1, or all ones in a mask.
void read_short_numbers(std::span<detail::ShortNumber> numbers, const uint64_t* sizes) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  for (size_t i = 0; i < numbers.size(); ++i) {
    uint64_t bytes = numbers[i].millionths;
    const uint64_t size = sizes[i];
    const uint64_t negative = (bytes & 0xFF) == '-' ? ~uint64_t{0} : 0;
    // Each digit becomes its value, and a sign 0. The last moves to the highest byte.
    bytes = (bytes ^ '0' * kEachByte ^ (negative & ('-' ^ '0'))) << (-8 * size & 63);
    // The lowest bit of each byte that is above 9. There may be one, if it is a point.
    const uint64_t point = (((bytes + 0x76 * kEachByte) | bytes) >> 7) & kEachByte;
    const uint64_t has_point = point != 0 ? 1 : 0;
    bytes ^= point * ('.' ^ '0');
    uint64_t faults = (point & (point - 1)) | (bytes & point * 0xFF) | (size - 1) >> 3;
    faults |= size == has_point + (negative & 1) ? 1 : 0;
    // The digits before the point move up to close the gap.
    bytes += (bytes & (point - has_point)) * 255;
    // Neighbours are joined into numbers of two digits, then four, then eight.
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FF;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFF;
    bytes = (bytes * 10'000 + (bytes >> 32)) & 0xFFFFFFFF;
    faults |= bytes == 0 ? negative : 0;  // a double keeps the sign of -0
    // The later the point, the fewer the places. Each mask has the bytes that call for its factor.
    const uint64_t place = point | (1 - has_point) << 56;
    bytes *= (place & 0x0001000100010000) != 0 ? 10 : 1;
    bytes *= (place & 0x0100000101000000) != 0 ? 100 : 1;
    bytes *= (place & 0x0101010000000000) != 0 ? 10'000 : 1;
    faults |= place & 1;  // seven places
    numbers[i].millionths = faults != 0 ? detail::ShortNumber::kNone
                                        : static_cast<int64_t>((bytes ^ negative) - negative);
  }
}

size_t find_last_heading_colon(std::string_view text) {
  const auto is_heading_colon = [&](size_t at) {
    const char next = at + 1 < text.size() ? text[at + 1] : '\n';
    return text[at] == ':' && text[at - 1] != ':' && (next < '/' || next > ':');
  };
  for (size_t at = text.size(); at-- > 1;) {
    if (is_heading_colon(at)) return at;
    for (; at > kBlock; at -= kBlock) {
      const char* const block = text.data() + at - kBlock;
      Mask found = hn::FirstN(Bytes(), 0);
#pragma GCC unroll 4
      for (size_t i = 0; i < kBlock; i += kLanes) {
        const Mask colon = hn::AndNot(hn::Eq(load(block + i - 1), splat(':')),
                                      hn::Eq(load(block + i), splat(':')));
        found = hn::Or(found, hn::AndNot(in_range(load(block + i + 1), '/', ':'), colon));
      }
      if (!hn::AllFalse(Bytes(), found)) break;
    }
  }
  return std::string_view::npos;
}

// Compares the whole needle only where its first, middle and last bytes all match.
template <char kIgnoredBit>
size_t find(std::string_view text, std::string_view needle) {
  const auto is_same = [](char a, char b) { return ((a ^ b) & ~kIgnoredBit) == 0; };
  const auto equals = [&](const char* at, size_t i) QUERN_VISITOR {
    const Vector bytes = load(at + i);
    return hn::Eq(kIgnoredBit == 0 ? bytes : hn::Or(bytes, splat(kIgnoredBit)),
                  splat(needle[i] | kIgnoredBit));
  };
  const size_t last = needle.size() - 1;
  size_t offset = 0;
  for (; offset + last + kLanes <= text.size(); offset += kLanes) {
    const char* const at = text.data() + offset;
    uint64_t candidates =
        bits_of(hn::And(hn::And(equals(at, 0), equals(at, last)), equals(at, last / 2)));
    for (; HWY_UNLIKELY(candidates != 0); candidates &= candidates - 1) {
      const size_t lane = std::countr_zero(candidates);
      if (std::equal(needle.begin(), needle.end(), at + lane, is_same)) return offset + lane;
    }
  }
  const auto found = std::ranges::search(text.substr(offset), needle, is_same);
  return found.empty() ? std::string_view::npos : found.data() - text.data();
}

template <char kFirst, char... kOthers>
HWY_INLINE Mask is_any_of(Vector bytes) {
  Mask found = hn::Eq(bytes, splat(kFirst));
  ((found = hn::Or(found, hn::Eq(bytes, splat(kOthers)))), ...);
  return found;
}

void classify_markup(std::string_view html, detail::MarkupBits* blocks) {
  for_each_block(html, [&](const char* block, size_t, uint64_t valid) QUERN_VISITOR {
    if (valid == 0) return;
    detail::MarkupBits bits{~valid, ~valid, ~valid};
#pragma GCC unroll 4
    for (size_t i = 0; i < kBlock; i += kLanes) {
      const Vector bytes = load(block + i);
      const Mask ends_name = is_any_of<'\0', '\r', '\t', '\n', '\f', ' ', '/', '>', '='>(bytes);
      bits.text_stops |= bits_of(is_any_of<'\0', '\r', '<', '&'>(bytes)) << i;
      bits.name_stops |= bits_of(hn::Or(ends_name, in_range(bytes, 'A', 'Z'))) << i;
      bits.quotes |= bits_of(is_any_of<'"'>(bytes)) << i;
    }
    *blocks++ = bits;
  });
}

#undef QUERN_VISITOR

[[maybe_unused]] Kernels kernel_set(const char* name) {
  return {name,
          count_line_ends,
          count_byte,
          count_letters,
          skip_ascii,
          list_either_byte,
          list_words,
          list_fields,
          read_short_numbers,
          find_last_heading_colon,
          find<0>,
          find<'a' ^ 'A'>,
          classify_markup};
}

}  // namespace
}  // namespace quern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quern {

std::span<const Kernels> supported_kernels() {
  static const std::vector<Kernels> sets = [] {
    std::vector<Kernels> supported;
#if HWY_TARGETS & HWY_AVX3
    // Processors from before VBMI2 slow down for wide vectors.
    if (__builtin_cpu_supports("avx512vbmi2")) supported.push_back(N_AVX3::kernel_set("avx512"));
#endif
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
      supported.push_back(N_AVX2::kernel_set("avx2"));
    }
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("sse4.2")) supported.push_back(N_SSE4::kernel_set("sse4"));
#endif
    supported.push_back(HWY_STATIC_DISPATCH(kernel_set)("baseline"));
    return supported;
  }();
  return sets;
}

const Kernels& chosen_kernels() {
  const std::span<const Kernels> sets = supported_kernels();
  const char* const wanted = std::getenv("QUERN_VECTORS");
  if (wanted == nullptr) return sets.front();
  const auto found = std::ranges::find(sets, std::string_view(wanted), &Kernels::name);
  if (found == sets.end())
    fail("QUERN_VECTORS is '{}', which this processor cannot run; try baseline", wanted);
  return *found;
}

}  // namespace quern
#endif
