#pragma once

#include <quern/combiners.h>
#include <quern/detail/float_sum.h>
#include <quern/emitter.h>

#include <functional>

// What stands behind <quern/aggregates.h>. A fold is an aggregate of plain fields, which are never
// missing.

namespace quern::detail {

void require_share(double share, Str method);

template <typename T>
concept Number = Integer<T> || Floating<T> || std::same_as<T, Decimal>;

double as_double(Number auto number) {
  if constexpr (std::same_as<decltype(number), Decimal>) {
    return number.to_double();
  } else {
    return static_cast<double>(number);
  }
}

template <typename T>
std::optional<T> as_optional(const T& value) {
  return value;
}
template <typename T>
std::optional<T> as_optional(const std::optional<T>& value) {
  return value;
}

template <typename Field, typename V>
ResultOf<const Field, const V&> field_of(const Field& field, const V& value) {
  return std::invoke(field, value);
}

struct SumFold {
  template <Number T>
  static auto start(T term) {
    if constexpr (Floating<T>) {
      return FloatSum::of(term);
    } else if constexpr (SignedTerm<T>) {
      return WrappingSum<std::conditional_t<Integer<T>, int64_t, Decimal>>{term};
    } else {
      return checked_cast<uint64_t>(term);
    }
  }

  [[gnu::always_inline]] static FloatSum merge(FloatSum sum, const FloatSum& more) {
    return sum += more;
  }
  template <typename State>
  static State merge(State sum, const State& more) {
    add_to(sum, more);
    return sum;
  }

  static double finish(const FloatSum& sum) { return sum.value(); }
  static uint64_t finish(uint64_t sum) { return sum; }
  template <typename T>
  static T finish(const WrappingSum<T>& sum) {
    if (sum.wraps != 0) fail_sum_overflow();
    return sum.low;
  }
};

struct MeanFold {
  template <typename Total>
  using State = std::pair<Total, uint64_t>;

  template <Number T>
  static auto start(T term) {
    if constexpr (Integer<T>) {  // in two halves, since a double holds each exactly
      const auto low = static_cast<uint32_t>(term);
      const auto high = static_cast<double>(Decimal::Units{term} - low);
      return State<FloatSum>(FloatSum::of(high) += FloatSum::of(low), 1);
    } else {
      return std::pair(SumFold::start(term), uint64_t{1});
    }
  }

  template <typename Total>
  [[gnu::always_inline]] static State<Total> merge(const State<Total>& a, const State<Total>& b) {
    return {SumFold::merge(a.first, b.first), a.second + b.second};
  }

  static double finish(const State<FloatSum>& state) {
    return state.first.value() / static_cast<double>(state.second);
  }
  static double finish(const State<WrappingSum<Decimal>>& state) {
    return SumFold::finish(state.first).divided_by(state.second);
  }
};

struct VarianceFold {
  struct State {
    FloatSum sum;
    FloatSum squares;
    uint64_t count = 0;
  };

  static State start(Number auto term) {
    const double x = as_double(term);
    return {FloatSum::of(x), FloatSum::of_product(x, x), 1};
  }
  static State merge(State a, const State& b) {
    return {a.sum += b.sum, a.squares += b.squares, a.count + b.count};
  }
  static double finish(const State& state) {
    return sample_variance(state.sum, state.squares, state.count);
  }
};

template <typename Function>
struct CombinerFold {
  static auto start(const auto& field) { return field; }
  static auto merge(const auto& a, const auto& b) { return Function()(a, b); }
  static auto finish(const auto& state) { return state; }
};

struct TopFold {
  size_t n;

  template <typename T>
  std::vector<T> start(const T& field) const {
    return std::vector<T>(std::min<size_t>(n, 1), field);
  }
  template <typename T>
  std::vector<T> merge(const std::vector<T>& a, const std::vector<T>& b) const {
    std::vector<T> both(a.size() + b.size());
    std::merge(a.begin(), a.end(), b.begin(), b.end(), both.begin(),
               [](const T& x, const T& y) { return std::is_gt(total_order(x, y)); });
    both.resize(std::min(n, both.size()));
    return both;
  }
  static auto finish(const auto& state) { return state; }
};

// Applies a fold to a field. Its state is optional if the field is.
template <typename Fold, typename Field>
struct FoldOf {
  static constexpr bool kCommutative = true;
  static constexpr bool kZeroIfEmpty = std::same_as<Fold, SumFold> || std::same_as<Fold, TopFold>;

  Fold fold;
  Field field;

  auto start(const auto& value) const {
    return where_present(field_of(field, value), [&](const auto& x) { return fold.start(x); });
  }

  template <typename State>
  [[gnu::always_inline]] State merge(const State& a, const State& b) const {
    if constexpr (Optional<State>) {
      return a && b ? State(fold.merge(*a, *b)) : a ? a : b;
    } else {
      return fold.merge(a, b);
    }
  }

  auto finish(const auto& state) const {
    return where_present(state, [&](const auto& x) { return fold.finish(x); });
  }

 private:
  template <typename T>
  static auto where_present(const T& value, const auto& function) {
    if constexpr (Optional<T>) {
      return value.transform(function);
    } else {
      return function(value);
    }
  }
};

template <typename Fold, typename Field>
FoldOf<Fold, Field> fold_of(Fold fold, Field field) {
  return {std::move(fold), std::move(field)};
}

template <typename Field>
struct CountOf {
  static constexpr bool kCommutative = true;
  static constexpr bool kZeroIfEmpty = true;

  Field field;

  uint64_t start(const auto& value) const { return as_optional(field_of(field, value)) ? 1 : 0; }
  static uint64_t merge(uint64_t a, uint64_t b) { return a + b; }
  static uint64_t finish(uint64_t count) { return count; }
};

// An aggregate whose state would grow with the values. It keeps only a blank result, and has
// `results(pairs)`, which sorts the values in stages of its own. A key that this leaves out keeps
// the blank.
struct Holistic {
  static constexpr bool kCommutative = true;

  static auto merge(const auto& blank, const auto& /*same*/) { return blank; }
  static auto finish(const auto& blank) { return blank; }

  // How often each key has each item, by key and then by item. `item_of` returns an optional.
  template <template <typename, typename> class Pairs, typename K, typename V, typename Function>
  static auto histogram(const Pairs<K, V>& pairs, Function item_of) {
    using Item = ResultOf<Function, const V&>::value_type;
    return pairs
        .template map<std::pair<K, Item>, uint64_t>([=](const K& key, const V& value, auto& emit) {
          if (const auto item = item_of(value)) emit({key, *item}, 1);
        })
        .combine(Sum{})
        .template map<K, std::pair<Item, uint64_t>>(
            [](const auto& key, uint64_t times, auto& emit) {
              emit(key.first, {key.second, times});
            });
  }
};

template <typename Field>
struct DistinctCountOf : Holistic {
  static constexpr bool kZeroIfEmpty = true;

  Field field;

  static uint64_t start(const auto& /*value*/) { return 0; }

  auto results(const auto& pairs) const {
    return histogram(pairs,
                     [of = field](const auto& value) { return as_optional(field_of(of, value)); })
        .map_values([](const auto& /*bar*/) { return uint64_t{1}; })
        .combine(Sum{});
  }
};

template <typename Field>
struct QuantileOf : Holistic {
  Field field;
  double share;

  template <typename V>
  static auto start(const V& /*value*/) {
    return std::conditional_t<Optional<ResultOf<const Field, const V&>>, std::optional<double>,
                              double>();
  }

  auto results(const auto& pairs) const {
    const auto bars = histogram(pairs, [of = field](const auto& value) {
      return as_optional(field_of(of, value)).transform([](auto x) { return as_double(x); });
    });
    return bars.map_values([](std::pair<double, uint64_t> bar) { return bar.second; })
        .combine(Sum{})
        .group()
        .with(bars)
        .reduce([at = share](const auto& /*key*/, auto total, auto rising) {
          return value_at(at * static_cast<double>(*total.begin() - 1), rising);
        });
  }

 private:
  static double value_at(double rank, auto bars) {
    const auto below = static_cast<uint64_t>(rank);
    const double weight = rank - static_cast<double>(below);
    double lower = 0;
    uint64_t passed = 0;
    for (const auto& [number, times] : bars) {
      if (passed > below) return (1 - weight) * lower + weight * number;
      lower = number;
      passed += times;
      if (passed > below + (weight > 0 ? 1 : 0)) break;
    }
    return lower;
  }
};

}  // namespace quern::detail
