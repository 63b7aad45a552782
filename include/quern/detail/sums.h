#pragma once

#include <quern/detail/codec.h>

// Whether a sum overflows must not depend on how its terms are grouped. An unsigned sum only
// grows, so it can fail at once. A signed one may leave its range and come back, so it counts how
// often it has wrapped round, and fails only when a reader wants it as a plain number.

namespace quern::detail {

template <typename T>
concept SignedTerm = (Integer<T> && !Unsigned<T>) || std::same_as<T, Decimal>;

template <typename T>
inline constexpr bool kIsSummable = !is_or_holds<T>([]<typename U> {
  return std::same_as<U, bool> || Atom<U> ||
         !(Integer<U> || std::same_as<U, Decimal> || Product<U> || Array<U>);
});

// Stands for low + wraps * 2^bits.
template <typename T>
struct WrappingSum {
  T low{};
  int64_t wraps = 0;
};

// The same bytes as a T if it has not wrapped, so terms and sums mix in a shuffle.
template <typename T>
struct Codec<WrappingSum<T>> {
  static size_t bound(const WrappingSum<T>& sum) {
    return sizeof kWrapMark + Codec<int64_t>::bound(sum.wraps) + Codec<T>::bound(sum.low);
  }
  template <Form kForm>
  static char* put(char* out, const WrappingSum<T>& sum) {
    if (sum.wraps != 0) [[unlikely]] {
      std::memcpy(out, &kWrapMark, sizeof kWrapMark);
      out = Codec<int64_t>::put<kForm>(out + sizeof kWrapMark, sum.wraps);
    }
    return Codec<T>::template put<kForm>(out, sum.low);
  }
  template <Form kForm>
  static WrappingSum<T> take(Reader& reader) {
    WrappingSum<T> sum;
    if (reader.is_at_wrap_mark()) [[unlikely]] {
      reader.in += sizeof kWrapMark;
      sum.wraps = Codec<int64_t>::take<kForm>(reader);
    }
    sum.low = Codec<T>::template take<kForm>(reader);
    return sum;
  }
};

template <typename T>
auto running_sum_for() {
  if constexpr (SignedTerm<T>) {
    return WrappingSum<T>();
  } else if constexpr (Array<T>) {
    return std::array<decltype(running_sum_for<typename T::value_type>()), std::tuple_size_v<T>>();
  } else if constexpr (Product<T>) {
    return []<typename... Parts>(TypeList<Parts...>) {
      return std::tuple<decltype(running_sum_for<Parts>())...>();
    }(PartsOf<T>());
  } else {
    return T();
  }
}

// What holds a sum of Ts while terms are still being added.
template <typename T>
using RunningSum = decltype(running_sum_for<T>());

// Returns whether the sum has wrapped round.
template <typename T>
[[gnu::always_inline]] inline bool add_wrapping(T& sum, const T& term) {
  if constexpr (std::same_as<T, Decimal>) {
    Decimal::Units units = 0;
    const bool wrapped = __builtin_add_overflow(sum.units(), term.units(), &units);
    sum = Decimal::from_units(units);
    return wrapped;
  } else {
    return __builtin_add_overflow(sum, term, &sum);
  }
}

template <typename T>
[[gnu::always_inline]] inline void add_to(T& sum, const T& term) {
  if constexpr (kIsA<T, WrappingSum>) {
    const bool wrapped = add_wrapping(sum.low, term.low);
    if (wrapped || term.wraps != 0) [[unlikely]] {
      sum.wraps += term.wraps + (!wrapped ? 0 : term.low < decltype(term.low)() ? -1 : 1);
    }
  } else if constexpr (Array<T>) {
    for (size_t i = 0; i < sum.size(); ++i) add_to(sum[i], term[i]);
  } else if constexpr (Product<T>) {
    auto& [... sums] = sum;
    const auto& [... terms] = term;
    (add_to(sums, terms), ...);
  } else if (add_wrapping(sum, term)) {
    fail_sum_overflow();
  }
}

}  // namespace quern::detail
