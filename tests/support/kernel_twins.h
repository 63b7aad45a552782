#pragma once

#include "text/kernels.h"

// Compares vector kernels with plain loops that do the same.

namespace quern::test {

void expect_plain_results(const Kernels& set, std::string_view text);

}  // namespace quern::test
