#pragma once

#include <quern/html.h>

#include <span>

namespace quern {

// Fills one MarkupBits for each 64 bytes of `html`, and one for any rest. Bits past the end are
// set, so every search stops there.
using MarkupKernel = void (*)(Str html, detail::MarkupBits* blocks);

// The versions that this processor can run, fastest first.
std::span<const MarkupKernel> supported_markup_kernels();

}  // namespace quern
