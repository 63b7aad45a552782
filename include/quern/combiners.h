#pragma once

#include <quern/detail/order.h>
#include <quern/detail/sums.h>

// A combiner is a function `V(V earlier, V later)`. It must be associative. It is applied in input
// order, unless it declares `static constexpr bool kCommutative = true`, which is faster.

namespace quern {

// Adds integers or Decimals; or tuples, structs or arrays of them, part by part. The job fails if a
// total does not fit its type. A signed sum may pass the limit on the way.
struct Sum {
  static constexpr bool kCommutative = true;

  template <typename V>
  V operator()(V sum, const V& term) const {
    require_terms<V>();
    detail::add_to(sum, term);
    return sum;
  }

  template <typename V>
  static constexpr void require_terms() {
    static_assert(detail::kIsSummable<V>,
                  "Sum adds integers and Decimals. A floating-point sum would depend on how the "
                  "input is split: use Decimal, or aggregate(quern::sum()).");
  }
};

// For these two, NaN is greater than any number.
struct Min {
  static constexpr bool kCommutative = true;

  template <typename V>
  V operator()(const V& a, const V& b) const {
    return std::is_lt(detail::total_order(b, a)) ? b : a;
  }
};

struct Max {
  static constexpr bool kCommutative = true;

  template <typename V>
  V operator()(const V& a, const V& b) const {
    return std::is_lt(detail::total_order(a, b)) ? b : a;
  }
};

// Keeps the value that came first in the input.
struct First {
  template <typename V>
  V operator()(V earlier, const V& /*later*/) const {
    return earlier;
  }
};

}  // namespace quern
