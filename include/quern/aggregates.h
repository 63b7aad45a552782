#pragma once

#include <quern/detail/folds.h>

// What Pairs::aggregate computes for each key.
//
// `field` is a pointer to a member of the value, or a function of it; by default it is the value
// itself. A field that is an empty std::optional is passed over, and the result is then optional
// too, except for the two counts.
//
// All threads share an aggregate. One of your own has three const methods.
// `start(value)` gives the state for one value,
// `merge(earlier, later)` joins two states and must be associative, and `finish(state)` gives the
// result. A state is any value type. As for a combiner, declare kCommutative if that holds.
// Declare kZeroIfEmpty if the `total` of no values is the result type's default.

namespace quern {

// The number of values, or of fields that are not missing.
template <typename Field = std::identity>
auto count(Field field = {}) {
  return detail::CountOf<Field>{std::move(field)};
}

// Integers are added in 64 bits. Floating-point sums have the same bits for any order and grouping.
template <typename Field = std::identity>
auto sum(Field field = {}) {
  return detail::fold_of(detail::SumFold(), std::move(field));
}

template <typename Field = std::identity>
auto mean(Field field = {}) {
  return detail::fold_of(detail::MeanFold(), std::move(field));
}

// That of a sample, with n - 1 as the divisor. It is NaN for a single value.
template <typename Field = std::identity>
auto variance(Field field = {}) {
  return detail::fold_of(detail::VarianceFold(), std::move(field));
}

template <typename Field = std::identity>
auto min(Field field = {}) {
  return detail::fold_of(detail::CombinerFold<Min>(), std::move(field));
}

template <typename Field = std::identity>
auto max(Field field = {}) {
  return detail::fold_of(detail::CombinerFold<Max>(), std::move(field));
}

// A list of the `n` greatest, from high to low.
template <typename Field = std::identity>
auto top(size_t n, Field field = {}) {
  return detail::fold_of(detail::TopFold{n}, std::move(field));
}

// These two are exact for any number of values, and each costs a sort of them.

template <typename Field = std::identity>
auto distinct_count(Field field = {}) {
  return detail::DistinctCountOf<Field>{{}, std::move(field)};
}

// `share` is from 0 to 1, and 0.5 gives the median. Between two values, it interpolates.
template <typename Field = std::identity>
auto quantile(double share, Field field = {}) {
  detail::require_share(share, "quantile");
  return detail::QuantileOf<Field>{{}, std::move(field), share};
}

}  // namespace quern
