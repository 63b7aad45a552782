#pragma once

#include <quern/detail/type_traits.h>

#include <algorithm>
#include <compare>

namespace quern::detail {

// As <=>, but no two different values tie, so the least of several does not depend on their order.
// NaN comes after all numbers, as it does among keys, and -0.0 before 0.0.
template <typename T>
std::strong_ordering total_order(const T& a, const T& b) {
  if constexpr (Floating<T>) {
    if (a < b) return std::strong_ordering::less;
    if (b < a) return std::strong_ordering::greater;
    if (__builtin_isnan(a) != __builtin_isnan(b)) return __builtin_isnan(a) <=> __builtin_isnan(b);
    return std::strong_order(a, b);
  } else if constexpr (Optional<T>) {
    return a && b ? total_order(*a, *b) : a.has_value() <=> b.has_value();
  } else if constexpr (Array<T> || Vector<T>) {
    return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(),
                                                  total_order<typename T::value_type>);
  } else if constexpr (Product<T>) {
    if constexpr (Struct<T> && requires { a < b; }) {  // the user's own order comes first
      if (a < b) return std::strong_ordering::less;
      if (b < a) return std::strong_ordering::greater;
    }
    const auto& [... left] = a;
    const auto& [... right] = b;
    auto order = std::strong_ordering::equal;
    (void)(std::is_eq(order = total_order(left, right)) && ...);
    return order;
  } else {
    return a <=> b;
  }
}

}  // namespace quern::detail
