#include "formats/markup_kernel.h"

#include <vector>

// Compiled once for each instruction set, as kernels.cpp is.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/markup_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "formats/vector_bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quern::HWY_NAMESPACE {
namespace {

template <char kFirst, char... kOthers>
HWY_INLINE Mask is_any_of(Vector bytes) {
  Mask found = hn::Eq(bytes, splat(kFirst));
  ((found = hn::Or(found, hn::Eq(bytes, splat(kOthers)))), ...);
  return found;
}

[[maybe_unused]] void classify_markup(Str html, detail::MarkupBits* blocks) {
  for_each_block(html, [&](const char* block, size_t, uint64_t valid) HWY_ATTR {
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

}  // namespace
}  // namespace quern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quern {

std::span<const MarkupKernel> supported_markup_kernels() {
  static const std::vector<MarkupKernel> kernels = [] {
    std::vector<MarkupKernel> supported;
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
      supported.push_back(N_AVX2::classify_markup);
    }
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("sse4.2")) supported.push_back(N_SSE4::classify_markup);
#endif
    supported.push_back(HWY_STATIC_DISPATCH(classify_markup));
    return supported;
  }();
  return kernels;
}

}  // namespace quern
#endif
