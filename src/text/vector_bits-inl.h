// Helpers for kernels. Highway includes this file once for each instruction set.
#if defined(QUERN_VECTOR_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef QUERN_VECTOR_BITS_INL_H
#undef QUERN_VECTOR_BITS_INL_H
#else
#define QUERN_VECTOR_BITS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <string_view>

HWY_BEFORE_NAMESPACE();
namespace quern::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Text is taken 64 bytes at a time, and what was found is a word with one bit for each byte.
constexpr size_t kBlock = 64;
using Bytes = hn::CappedTag<uint8_t, kBlock>;
using Vector = hn::Vec<Bytes>;
using Mask = hn::Mask<Bytes>;
constexpr size_t kLanes = hn::MaxLanes(Bytes());

HWY_INLINE Vector splat(int byte) { return hn::Set(Bytes(), static_cast<uint8_t>(byte)); }

HWY_INLINE Vector load(const char* bytes) {
  return hn::LoadU(Bytes(), reinterpret_cast<const uint8_t*>(bytes));
}

HWY_INLINE uint64_t bits_of(Mask mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(Bytes(), mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

// One signed comparison, with the range moved to the bottom.
HWY_INLINE Mask in_range(Vector bytes, char low, char high) {
  const hn::RebindToSigned<Bytes> with_sign;
  const auto moved = hn::BitCast(with_sign, hn::Add(bytes, splat(128 - low)));
  const auto limit = hn::Set(with_sign, static_cast<int8_t>(high - low - 127));
  return hn::RebindMask(Bytes(), hn::Lt(moved, limit));
}

HWY_INLINE uint64_t bits_equal(const char* block, char byte) {
  uint64_t bits = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < kBlock; i += kLanes) {
    bits |= bits_of(hn::Eq(load(block + i), splat(byte))) << i;
  }
  return bits;
}

// Calls `visit(block, offset, valid bits)`, which may return false to stop. The last block is a
// padded copy, and may be empty.
template <typename Visit>
HWY_INLINE void for_each_block(std::string_view text, Visit visit) {
  size_t offset = 0;
  for (; offset + kBlock <= text.size(); offset += kBlock) {
    if constexpr (std::is_void_v<std::invoke_result_t<Visit, const char*, size_t, uint64_t>>) {
      visit(text.data() + offset, offset, ~uint64_t{0});
    } else if (!visit(text.data() + offset, offset, ~uint64_t{0})) {
      return;
    }
  }
  std::array<char, kBlock> last{};
  const size_t size = text.size() - offset;
#if HWY_TARGET == HWY_AVX3
  // One store, which the loads that follow need not wait for. A masked load reads nothing more.
  const auto* const rest = reinterpret_cast<const uint8_t*>(text.data() + offset);
  hn::StoreU(hn::MaskedLoad(hn::FirstN(Bytes(), size), Bytes(), rest), Bytes(),
             reinterpret_cast<uint8_t*>(last.data()));
#else
  text.copy(last.data(), size, offset);
#endif
  visit(last.data(), offset, (uint64_t{1} << size) - 1);
}

}  // namespace quern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
