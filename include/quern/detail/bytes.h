#pragma once

#include <quern/types.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>

// Primitives for reading and writing bytes. A `put` returns the end of what it wrote.

namespace quern::detail {

static_assert(std::endian::native == std::endian::little);

template <typename T>
T load(const char* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// A call of memcpy would cost more than most texts take, and would branch on their sizes. Moves
// that overlap serve a range of sizes alike.
[[gnu::always_inline]] inline char* put_bytes(char* out, Str bytes) {
  const size_t size = bytes.size();
  if (size - 4 <= 12) [[likely]] {
    const size_t step = size / 8 * 4;
    std::memcpy(out, bytes.data(), 4);
    std::memcpy(out + step, bytes.data() + step, 4);
    std::memcpy(out + size - 4 - step, bytes.data() + size - 4 - step, 4);
    std::memcpy(out + size - 4, bytes.data() + size - 4, 4);
  } else if (size > 0) {
    std::memcpy(out, bytes.data(), size);
  }
  return out + size;
}

// May write up to PaddedStr::kPadding bytes at `out`, whatever the size.
inline char* put_bytes(char* out, PaddedStr bytes) {
  if (bytes.size() <= PaddedStr::kPadding) [[likely]] {
    std::memcpy(out, bytes.data(), PaddedStr::kPadding);
  } else {
    std::memcpy(out, bytes.data(), bytes.size());
  }
  return out + bytes.size();
}

// A copy of some bytes, with padding.
class PaddedString {
 public:
  PaddedString() = default;
  explicit PaddedString(Str bytes) : storage_(bytes), size_(bytes.size()) {
    storage_.append(PaddedStr::kPadding, '\0');
  }

  void assign(PaddedStr bytes) {
    size_ = bytes.size();
    if (storage_.size() < size_ + PaddedStr::kPadding) storage_.resize(size_ + PaddedStr::kPadding);
    put_bytes(storage_.data(), bytes);
  }

  PaddedStr view() const { return {storage_.data(), size_}; }

 private:
  std::string storage_ = std::string(PaddedStr::kPadding, '\0');
  size_t size_ = 0;
};

// As Str::compare, without a call: keys are mostly short, or differ early.
inline int compare(PaddedStr a, PaddedStr b) {
  const size_t common = a.size() < b.size() ? a.size() : b.size();
  for (size_t at = 0; at < common; at += 8) {
    const uint64_t differing = load<uint64_t>(a.data() + at) ^ load<uint64_t>(b.data() + at);
    if (differing == 0) continue;
    at += std::countr_zero(differing) / 8;
    if (at >= common) break;
    return static_cast<uint8_t>(a[at]) - static_cast<uint8_t>(b[at]);
  }
  return static_cast<int>(a.size() > b.size()) - static_cast<int>(a.size() < b.size());
}

// Every 64-bit processor has vectors of this size.
using Sixteen = uint8_t __attribute__((vector_size(16)));
using Answers = int8_t __attribute__((vector_size(16)));

// A bit for each byte of a comparison's result.
[[gnu::always_inline]] inline uint32_t bits_of(Answers answers) {
#ifdef __SSE2__
  using Chars = char __attribute__((vector_size(16)));
  return __builtin_ia32_pmovmskb128(std::bit_cast<Chars>(answers));
#else
  const auto [low, high] = std::bit_cast<std::array<uint64_t, 2> >(answers);
  // The product gathers the top bit of each byte in its highest byte.
  const auto gather = [](uint64_t word) {
    return (word & 0x8080808080808080) * 0x2040810204081 >> 56;
  };
  return static_cast<uint32_t>(gather(low) | gather(high) << 8);
#endif
}

inline bool equal(PaddedStr a, PaddedStr b) {
  if (a.size() != b.size()) return false;
  if (a.size() - 1 >= PaddedStr::kPadding) return Str(a) == Str(b);
  const auto same = [&](size_t at) {
    return uint64_t{bits_of(load<Sixteen>(a.data() + at) == load<Sixteen>(b.data() + at))} << at;
  };
  return std::countr_one(same(0) | same(16)) >= static_cast<int>(a.size());
}

// Numbers take one byte if they are small, and else a length byte and their big-endian bytes. So
// the encodings sort as the numbers do, and none is a prefix of another.
inline constexpr size_t kMaxNumberSize = 9;
inline constexpr uint64_t kSmallNumbers = 248;

inline size_t number_size(uint64_t number) {
  return number < kSmallNumbers ? 1 : 1 + (std::bit_width(number) + 7) / 8;
}

// May write up to kMaxNumberSize bytes, whatever the number. `flip` is all ones to invert them.
inline char* put_number(char* out, uint64_t number, uint64_t flip = 0) {
  if (number < kSmallNumbers) [[likely]] {
    *out = static_cast<char>(number ^ flip);
    return out + 1;
  }
  const size_t digits = number_size(number) - 1;
  *out = static_cast<char>((kSmallNumbers - 1 + digits) ^ flip);
  const uint64_t big_endian = std::byteswap(number << (64 - 8 * digits)) ^ flip;
  std::memcpy(out + 1, &big_endian, sizeof big_endian);
  return out + 1 + digits;
}

// May read up to kMaxNumberSize bytes. `flip` is all ones to read bytes that were inverted.
inline uint64_t take_number(const char*& in, uint64_t flip = 0) {
  const auto first = static_cast<uint8_t>(*in++ ^ flip);
  if (first < kSmallNumbers) [[likely]] {
    return first;
  }
  const size_t digits = first - (kSmallNumbers - 1);
  const uint64_t number = std::byteswap(load<uint64_t>(in) ^ flip) >> (64 - 8 * digits);
  in += digits;
  return number;
}

}  // namespace quern::detail
